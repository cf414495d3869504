"""A folder of the user's exported files, indexed in the home's database. The files are only ever read."""

from cogloop.office.workspace.importer import Progress
from cogloop.office.workspace.queries import MailFilter
from cogloop.office.workspace.workspace import Workspace

__all__ = ["MailFilter", "Progress", "Workspace"]
