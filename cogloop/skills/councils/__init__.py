"""A council is a skill made of members who vote."""

from cogloop.skills.councils.council import Council, Stage
from cogloop.skills.councils.deciders import Ballot, Chair, Synthesis, Vetoes, majority, weighted
from cogloop.skills.councils.learned import Learned
from cogloop.skills.councils.loading import load_council, read_council
from cogloop.skills.councils.members import Member
from cogloop.skills.councils.routing.training import train_router
from cogloop.skills.councils.votes import Decision, Vote

__all__ = [
    "Ballot", "Chair", "Council", "Decision", "Learned", "Member", "Stage", "Synthesis", "Vetoes", "Vote",
    "load_council", "majority", "read_council", "train_router", "weighted",
]  # fmt: skip
