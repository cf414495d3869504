# cogloop council check examples/loans/loans.yaml examples/loans/golden.csv
# The figures are invented, and are no advice on lending.
description: Approve or refuse a loan application.
labels: [approve, refuse]
threshold: 0.55
members:
  - name: compliance
    rules:
      - when: {field: identity_verified, equals: false}
        verdict: refuse
        reason: the applicant's identity is not verified
      - when: {field: purpose, words: [gambling, casino, betting]}
        verdict: refuse
        reason: the purpose is not one that we lend for
  - name: affordability
    function: checks.py:affordability
    weight: 2
  - name: history
    rules:
      - when: {field: missed_payments, at_least: 3}
        verdict: refuse
        confidence: 0.9
        reason: three or more missed payments
      - when: {field: missed_payments, at_least: 1}
        verdict: refuse
        confidence: 0.5
        reason: a payment was missed
    verdict: approve
    confidence: 0.9
    reason: no missed payments
  - name: stability
    function: checks.py:stability
vetoes: {compliance: refuse}
