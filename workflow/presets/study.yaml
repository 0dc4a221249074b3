# What `repass study` starts from. It adds your files, and the budgets and sizes that fit them.
out: .
synthetic: false
lei2018:
  datasets: []
  repeats: 8
  block: 8
wang2016:
  datasets: []
  repeats: 50
  figure5: {repeats: 50, block: 50}
claims:
  L2: {datasets: []}
extra_learners:
  network: null
beyond:
  decomposition: {repeats: 5, work: 1e8}
robustness:
  variants: []
