"""A loan decision with a veto. Run: python examples/loans/decide.py"""

from pathlib import Path

from cogloop.skills.councils import read_council

SOUND = {
    "amount": 6000,
    "months": 24,
    "income": 3200,
    "years_employed": 6,
    "missed_payments": 0,
    "identity_verified": True,
    "purpose": "a new boiler",
}
APPLICATIONS = {
    "sound": SOUND,
    "sound, but of unknown identity": {**SOUND, "identity_verified": False},
    "borderline": {**SOUND, "amount": 25000},
}


def main() -> None:
    council = read_council(Path(__file__).with_name("loans.yaml"))
    for title, application in APPLICATIONS.items():
        decision = council.decide(application)
        print(f"{title}: {decision}; {decision.reason}")
        for vote in decision.votes:
            print(f"  {vote.member:<14}{vote.verdict or '-':<9}{vote.confidence:.2f}  {vote.reason}")


if __name__ == "__main__":
    main()
