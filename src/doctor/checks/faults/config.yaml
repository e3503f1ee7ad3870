description: A kernel that is right, and then faults in the way that its case names.
dims: {N: 64}
inputs:
  x: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {FAULT: 0}
smoke:
  - {name: sound, FAULT: 0}
  - {name: wild_write, FAULT: 1}
  - {name: trap, FAULT: 2}
  - {name: assert, FAULT: 3}
