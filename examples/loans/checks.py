"""Members of the council in loans.yaml. Each is given the fields of the application that it names."""

from cogloop.skills.councils import Vote


def affordability(amount: float, months: int, income: float) -> Vote:
    """Compare the instalment with the monthly income."""
    share = amount / months / income
    verdict = "approve" if share <= 0.3 else "refuse"
    return Vote(verdict, min(0.5 + 3 * abs(share - 0.3), 1.0), f"the instalment is {share:.0%} of income")


def stability(years_employed: float) -> Vote:
    """Look at how long the applicant has had an income."""
    return Vote("approve" if years_employed >= 1 else "refuse", 0.7, f"years in work: {years_employed:g}")
