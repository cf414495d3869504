"""Content review with a veto, and a person for what is unsure. Run: python examples/moderation/review.py"""

import re

from cogloop.skills.councils import Council, Stage, Vetoes, Vote

COMMENTS = [
    "Thank you, the second photo is lovely.",
    "Cheap watches at http://example.org and http://example.net",
    "Her number is 555 010 0199, ring her at night",
    "Take this down or I will find you.",
    "THIS IS THE BEST THING I HAVE READ",
]


def threats(text: str) -> Vote | None:
    return Vote("escalate", 1.0, "it threatens") if re.search(r"\bor I will\b", text) else None


def privacy(text: str) -> Vote:
    has_number = re.search(r"\d(?:[ -]?\d){8,}", text)
    return Vote("remove", 1.0, "it gives a phone number") if has_number else Vote("keep", 0.5)


def spam(text: str) -> Vote:
    links = text.count("http")
    return Vote("remove", min(1.0, 0.5 * links), f"it has {links} links") if links else Vote("keep", 0.7)


def tone(text: str) -> Vote | None:
    if "http" in text:
        return None
    return Vote("remove", 0.8, "it shouts") if text.isupper() else Vote("keep", 0.8)


def main() -> None:
    council = Council(
        "moderation",
        [privacy, spam, tone],
        Vetoes({"privacy": "remove"}),
        stages=[Stage("emergency", [threats], exit_on=["escalate"])],
        labels=["keep", "remove", "escalate"],
    )
    for comment in COMMENTS:
        decision = council.decide(comment)
        print(f"{comment}\n  {decision}; {decision.reason}")

    for case in council.waiting():
        council.feedback(case.number, "keep")
    weights = ", ".join(f"{member} {weight:.2f}" for member, weight in council.weights().items())
    print(f"A person kept what waited for review. The weights are now: {weights}")


if __name__ == "__main__":
    main()
