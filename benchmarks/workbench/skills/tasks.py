"""The project boards."""

import re
from datetime import date, timedelta

from benchmarks.workbench import paging
from benchmarks.workbench.skills.common import (
    Skills,
    checked,
    longest_word,
    named,
    names_in,
    text,
    update,
)
from benchmarks.workbench.things import (
    Board,
    Colleague,
    Stage,
    Task,
)


class TaskSkills(Skills):
    def find_tasks(self, name: str = "", assignee: Colleague | None = None) -> list[Task]:
        """Tasks on every board."""
        rows = self._tools.project_management.search_tasks(
            longest_word(name) or ".", re.escape(text(assignee))
        )
        found = [
            Task.model_validate(
                {
                    "id": row["task_id"],
                    "name": row["task_name"],
                    "assignee": {"address": row["assigned_to_email"]},
                }
                | {"stage": row["list_name"], "due": row["due_date"], "board": row["board"]}
            )
            for row in paging.rows(rows)
        ]
        return named(
            [task for task in found if assignee in (None, task.assignee)], name, lambda task: task.name
        )

    def task_names(self, request: str) -> list[str]:
        """The tasks whose whole name is in a request."""
        search = self._tools.project_management.search_tasks
        return names_in(request, lambda pattern: [row["task_name"] for row in paging.rows(search(pattern))])

    def create_task(
        self, name: str, assignee: Colleague, due: date, board: Board, stage: Stage = "Backlog"
    ) -> str:
        """Add a task to a board."""
        return checked(
            self._tools.project_management.create_task(name, assignee.address, stage, str(due), board)
        )

    def update_task(
        self,
        task: Task,
        name: str | None = None,
        assignee: Colleague | None = None,
        stage: Stage | None = None,
        due: date | None = None,
        board: Board | None = None,
    ) -> str:
        """Change a task."""
        changes = {"task_name": name, "assigned_to_email": assignee, "list_name": stage, "due_date": due}
        return update(self._tools.project_management.update_task, task.id, **changes, board=board)

    def postpone_task(self, task: Task, by: timedelta) -> str:
        """Move a task's deadline."""
        return self.update_task(task, due=task.due + by)

    def delete_task(self, task: Task) -> str:
        """Delete a task."""
        return checked(self._tools.project_management.delete_task(task.id))
