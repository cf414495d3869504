labels: [rush, wait]
threshold: 0.9
members:
  - {name: clerk, verdict: wait, confidence: 0.6}
