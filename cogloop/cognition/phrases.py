"""What the cycle itself says, in each language."""

from pathlib import Path

from cogloop.language.phrases import Phrases

phrase = Phrases(Path(__file__).with_name("phrases.yaml"))
