about: Three skills are chained by their types alone.
topic: multi-step
types:
  Loan: {number: int, reader: str}
  Fine: {amount: float}
skills:
  find_loan: {takes: {number: int}, type: Loan, returns: {number: $number, reader: Ines}}
  work_out_fine: {takes: {loan: Loan}, type: Fine, returns: {amount: 2.5}}
  waive_fine: {takes: {fine: Fine}, effect: true, sets: {waived: $fine.amount}}
turns:
  - say: waive the fine on loan 88
    expect: {skills: [find_loan, work_out_fine, waive_fine], path: [search], world: {waived: 2.5}}
