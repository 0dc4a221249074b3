# Every figure and table on the real data, with few repeats, passes, sample sizes and variants.
out: quick
lei2018:
  datasets: [a9a, gisette-1k, ijcnn1, mushrooms, phishing, splice]
  repeats: 8
  block: 8
  passes: 128
wang2016:
  repeats: 8
  block: 8
  c: [0.05, 0.1, 0.15, 0.225, 0.25, 0.325, 0.35, 0.425, 0.475, 0.5, 0.65, 0.8, 0.9, 0.95, 1]
  figure5: {repeats: 40, block: 40}
theorems:
  theorem3: &few {repeats: 64, block: 64}
  theorem4: *few
  theorem8: *few
  theorem10: {repeats: 32, block: 32}
  geometry: {repeats: 2, block: 2, features: [16, 64, 256, 1024]}
reuse:
  more_datasets: [abalone]
  without: [a9a, gisette, gisette-1k, mushrooms, phishing, w8a]
  rows: [250, 500]
  passes: [1, 4, 16]
beyond:
  values_of_c: 8
  decomposition: {repeats: 2, work: 3e8}
robustness:
  # Those that only read the run's own measurements in another way.
  variants: [averaged, named-datasets, simultaneous, error-rate, example-lambda]
