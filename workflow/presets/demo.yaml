# Every figure and table, small, with no network: on sets that come with scikit-learn, or synthetic.
out: demo
lei2018:
  datasets: [breast-cancer, digits-odd-even, synthetic-sparse]
  repeats: 8
  block: 8
  passes: 256
wang2016:
  datasets: [synthetic-sparse, digits-odd-even]
  repeats: 8
  block: 8
  budgets: [500, 1000, 2000, 4000]
  figure5: {rows: 1000, repeats: 20, block: 20}
  best_lambda: {rows: 1000, splits: 8}
claims:
  L2: {datasets: [synthetic-sparse]}
  W3: {budget: 1000, datasets: [synthetic-sparse]}
theorems:
  theorem3: &few {repeats: 16, block: 16}
  theorem4: *few
  theorem8: *few
  theorem10: {repeats: 8, block: 8}
  geometry: {repeats: 2, block: 2, features: [16, 64, 256]}
extra_learners: {network: null}
reuse:
  without: [breast-cancer, synthetic-sparse]
  rows: [125, 250]
  passes: [1, 2, 4, 16]
beyond:
  decomposition: {repeats: 2, work: 3e7}
robustness:
  # Those that change the data are left out, since each would repeat every job.
  variants: [averaged, svrg-free-snapshots, svrg-no-warm-up, simultaneous, error-rate, example-lambda]
  datasets: [synthetic-sparse]
