"""The CRM."""

from datetime import date, timedelta
from typing import Any

from benchmarks.workbench import paging
from benchmarks.workbench.skills.common import Skills, checked, longest_word, named, names_in, text, update
from benchmarks.workbench.things import (
    Colleague,
    Customer,
    Product,
    Status,
)
from cogloop import Declined


class CustomerSkills(Skills):
    def find_customers(
        self,
        name: str = "",
        assignee: Colleague | None = None,
        status: Status | None = None,
        product: Product | None = None,
    ) -> list[Customer]:
        """Customers in the CRM."""
        filters = {
            "assigned_to_email": text(assignee),
            "status": text(status),
            "product_interest": text(product),
        }
        found = [
            Customer.model_validate(
                {"id": row["customer_id"], "name": row["customer_name"], "status": row["status"]}
                | {
                    "assignee": {"address": row["assigned_to_email"]},
                    "product": row["product_interest"] or None,
                }
                | {"email": row["customer_email"], "phone": row["customer_phone"], "notes": row["notes"]}
                | {"last_contact": row["last_contact_date"] or None, "follow_up": row["follow_up_by"] or None}
            )
            for row in paging.customers(self._tools, "" if "@" in name else longest_word(name), **filters)
        ]
        found = [customer for customer in found if assignee in (None, customer.assignee)]
        return named(found, name, lambda customer: customer.email if "@" in name else customer.name)

    def customer_names(self, request: str) -> list[str]:
        """The customers whose full name is in a request."""
        search = self._tools.customer_relationship_manager.search_customers
        return names_in(
            request, lambda pattern: [row["customer_name"] for row in paging.rows(search(pattern))]
        )

    def add_customer(
        self,
        name: str,
        assignee: Colleague,
        status: Status = "Lead",
        email: str | None = None,
        phone: str | None = None,
        last_contact: date | None = None,
        product: Product | None = None,
        notes: str | None = None,
        follow_up: date | None = None,
    ) -> str:
        """Add a customer to the CRM, with only the fields that were given."""
        given = _customer_fields(
            name, assignee, status, email, phone, last_contact, product, notes, follow_up
        )
        fields = {field: text(value) for field, value in given.items() if value is not None}
        return checked(self._tools.customer_relationship_manager.add_customer(**fields))

    def update_customer(
        self,
        customer: Customer,
        name: str | None = None,
        assignee: Colleague | None = None,
        status: Status | None = None,
        email: str | None = None,
        phone: str | None = None,
        last_contact: date | None = None,
        product: Product | None = None,
        notes: str | None = None,
        follow_up: date | None = None,
    ) -> str:
        """Change a customer's record."""
        changes = _customer_fields(
            name, assignee, status, email, phone, last_contact, product, notes, follow_up
        )
        return update(self._tools.customer_relationship_manager.update_customer, customer.id, **changes)

    def mail_customer(self, recipient: Customer, subject: str, body: str) -> str:
        """Send a customer a mail."""
        return checked(self._tools.email.send_email(recipient.email, subject, body))

    def postpone_follow_up(self, customer: Customer, by: timedelta) -> str:
        """Move the day by which to follow up."""
        if customer.follow_up is None:
            raise Declined(f"{customer.name} has no follow-up date.")
        return self.update_customer(customer, follow_up=customer.follow_up + by)

    def delete_customer(self, customer: Customer) -> str:
        """Remove a customer from the CRM."""
        return checked(self._tools.customer_relationship_manager.delete_customer(customer.id))


def _customer_fields(*values: Any) -> dict[str, Any]:
    names = ("customer_name", "assigned_to_email", "status", "customer_email", "customer_phone")
    return dict(
        zip((*names, "last_contact_date", "product_interest", "notes", "follow_up_by"), values, strict=True)
    )
