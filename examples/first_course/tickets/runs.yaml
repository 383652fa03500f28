kind: program
file: tickets.py
runs:
  - {input: [cat, '-1', '3']}
  - {input: ['9']}
  - {input: ['10']}
generate: {count: 20, from: inputs.ticket_order}
