# The full protocol. The report gives the reason for each choice.

out: full # the run is built in results/<out>/
seed: 2018 # every random stream derives from this and from the names of what it is for
synthetic: true # also make the figures that need no dataset

# Your own data. Each entry joins the experiments of both papers, for example
#   spam: {files: [data/spam.txt], scale: true}
extra_datasets: {}

# Laid over each dataset's own scale, unit_rows, intercept and drop_twins.
every_dataset: {}

# Your own solvers, which wang2016.solvers and wang2016.grids may then name, for example
#   adagrad: "my_solvers.py:AdaGrad"
extra_solvers: {}

# Your own learners, with scikit-learn's interface, for the study of what a pass is worth. Each has
# an `estimator`, and may have `params`, a `grid`, a `passes_param`, a `label` and a `colour`:
#   cosine: {estimator: "cosine.py:CosineSGD", grid: {step: [0.1, 1]}}
# One that is null does not run.
extra_learners:
  network: # ours: 64 hidden units and Adam
    estimator: repass.estimators.network:Network
    label: a small network
    grid: {step: [0.00025, 0.001, 0.004, 0.016, 0.064, 0.25, 1]}

lei2018:
  datasets: [a9a, gisette, ijcnn1, mushrooms, phishing, splice]
  test_share: 0.2
  repeats: 12
  block: 2 # repeats per job
  passes: 1024
  step: 5 # step t is step * t^(-theta)
  thetas: [0.25, 0.51, 0.75]
  first_checkpoint: 128
  checkpoints_per_doubling: 4

wang2016:
  datasets: [covtype, svmguide1, a9a, ijcnn1, w8a]
  test_share: 0.3
  repeats: 500
  block: 50 # repeats per job
  loss: smoothed_hinge
  metric: error # on the test rows
  budgets: [1000, 2000, 4000, 8000, 16000, 32000] # T, in gradient evaluations
  c: [0.025, 0.05, 0.075, 0.1, 0.125, 0.15, 0.175, 0.2, 0.225, 0.25,
      0.275, 0.3, 0.325, 0.35, 0.375, 0.4, 0.425, 0.45, 0.475, 0.5,
      0.525, 0.55, 0.575, 0.6, 0.625, 0.65, 0.675, 0.7, 0.725, 0.75,
      0.775, 0.8, 0.825, 0.85, 0.875, 0.9, 0.925, 0.95, 0.975, 1] # the sample has c * T rows
  samplings: [iid, permutation]
  solvers: [pegasos, sdca, sag, svrg]
  grids: # lambdas are multiples of R = mean |x|^2, and steps are multiples of 1 / R
    pegasos: &lambda_alone
      lambdas: [1e-6, 2.15443e-6, 4.64159e-6, 1e-5, 2.15443e-5, 4.64159e-5, 1e-4, 2.15443e-4,
                4.64159e-4, 1e-3, 2.15443e-3, 4.64159e-3, 1e-2, 2.15443e-2, 4.64159e-2, 1e-1]
    sdca: *lambda_alone
    sag: &lambda_and_step
      lambdas: [1e-6, 1e-4, 1e-3, 1e-2]
      steps: [0.00390625, 0.015625, 0.0625, 0.25, 1, 4, 16, 64]
    svrg: *lambda_and_step
    saga: *lambda_and_step
  options: # of a solver, among those that it declares
    svrg: {free_snapshots: false, warm_up: true}
  figure2_budget: 16000 # Figure 2 shows the largest budget up to this one where c = 1 fits
  figure1: # the bound's terms; the paper's argument needs dimension << square_norm
    budget: 100000
    dimension: 10
    square_norm: 100
  figure5:
    rows: 4000
    lambdas: [0.1, 0.01] # absolute
    epochs: 5
    points_per_epoch: 40
    repeats: 500
    block: 250
  figure6:
    regularisation: 0.1
    epochs: 5
    orders: 500 # runs with permutation, for the mean in panel (a)
  best_lambda: # for W12
    rows: 4000
    lambdas: [1e-4, 3.16e-4, 1e-3, 3.16e-3, 0.01, 0.0316, 0.1, 0.316, 1] # absolute
    splits: 50 # at most `repeats`
    work: 2e9 # non-zeros visited, at most, to certify one optimum

# What a pass is worth: K passes over N rows, against one pass over more, by the logistic loss. It has
# the datasets of both papers, and every solver and extra learner. docs/reuse.md gives the method.
reuse:
  # These join any run that has a dataset to download from LIBSVM.
  more_datasets: [abalone, cadata, cod-rna, connect-4, cpusmall, dna, letter, pendigits, satimage,
                  shuttle, skin_nonskin, space_ga]
  without: [gisette, gisette-1k]
  scale: [splice] # to [-1, 1], where the papers do not
  rows: [250, 500, 1000, 2000] # N, wherever 4N rows fit. With none, the study does not run.
  passes: [1, 2, 4, 8, 16, 64] # K
  most_test_rows: 8000 # and otherwise wang2016.test_share
  repeats: 20 # of the ladder; at most wang2016.repeats
  other_repeats: 8 # the first of those, for the solvers and the extra learners
  ladder: # lambdas are multiples of R, and steps and priors are multiples of 1 / R
    sgd:
      lambdas: [1e-8, 1e-4, 1e-3]
      steps: [0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512]
    priors: [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 1e6, 1e7] # of the second-order pass
    lambdas: [1e-10, 1e-9, 1e-8, 3e-8, 1e-7, 3e-7, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3,
              1e-2, 3e-2] # of the exact optimum
  iid_later: [sag] # with permutation in every pass, it may not converge
  grids: # wang2016's serve any other solver
    pegasos: &wide_lambdas
      lambdas: [1e-8, 1e-7, 1e-6, 3.16228e-6, 1e-5, 2.15443e-5, 4.64159e-5, 1e-4, 2.15443e-4,
                4.64159e-4, 1e-3, 2.15443e-3, 4.64159e-3, 1e-2, 3.16228e-2, 1e-1]
    sdca: *wide_lambdas
    sag:
      lambdas: [1e-8, 3e-4]
      steps: [0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]
    svrg: &wide_steps
      lambdas: [1e-8, 3e-4]
      steps: [0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512]
    saga: *wide_steps

# Recycling against averaging: wang2016's sweep again, with the tail average beside the last
# iterate. advice.csv comes from this sweep. docs/averaging.md gives the method.
beyond:
  repeats: 100 # the first of wang2016's splits, or all of them if there are fewer
  trials: 100 # new splits on which each budget's best setting is measured; at most wang2016.repeats
  values_of_c: 20 # at most; wang2016.c is thinned evenly, here to the multiples of 0.05
  more_solvers: [saga] # besides wang2016.solvers
  growing: [saga] # these also run on a growing sample
  nanoseconds: # per model and gradient evaluation, from `benchmarks/run steps`
    pegasos: {last: 2.78, tail: 3.99}
    sdca: {last: 3.2, tail: 4.52}
    sag: {last: 4.56, tail: 5.73}
    svrg: {last: 2.64, tail: 3.83}
    saga: {last: 4.89, tail: 6.27}
  decomposition:
    solvers: [sdca, pegasos]
    budget: 4000 # the largest budget up to this one
    repeats: 20
    work: 2e9 # non-zeros visited, at most, to certify one optimum

# lei2018's theorems on synthetic problems. docs/theorems.md gives the reasons.
theorems:
  theorem3:
    repeats: 1000
    block: 500 # repeats per job
    optimum: [0.16, -0.1, 0.06, 0, 0, 0] # w*
    noise: 0.5
    thetas: [0.25, 0.51, 0.75] # steps t^(-theta); the theorems cover theta > 0.5
    betas: [1.1] # steps (t log^beta(e t))^(-1/2)
    budget: 262144 # T
    fit_from: 8192 # slopes are fitted from this t on
    checkpoints_per_doubling: 2
  theorem4:
    repeats: 1000
    block: 250
    optimum: [0.16, -0.1, 0.06, 0, 0, 0]
    noise: 0.5
    ps: [2, 1.5] # of the mirror map
    thetas: [0.51, 0.75]
    betas: [1.1]
    budget: 262144
    fit_from: 8192
    checkpoints_per_doubling: 2
  theorem8:
    repeats: 1000
    block: 250
    optimum: [0.16, -0.1, 0.06, 0, 0, 0]
    noise: 0.5
    ps: [2, 1.5]
    l1: 0.01
    l2: 0.5
    budget: 524288 # at least 100 t0
    fit_from: 32768 # at least 10 t0
    checkpoints_per_doubling: 2
  theorem10:
    repeats: 1000
    block: 250
    gamma: 4 # the kernel is exp(-gamma (a - b)^2), on [-1, 1]
    centres: [-0.4, 0.5] # the target is a sum of kernels at these points,
    heights: [0.3, 0.2] # with these coefficients
    noise: 0.5
    test_points: 256
    thetas: [0.51, 0.6] # T* = n^(1 / (2 - 2 theta)), so a larger theta is costly
    betas: [1.1]
    rows: 64 # n, against passes
    passes: 4096
    fit_from_passes: 128
    checkpoints_per_doubling: 2
    sizes: [64, 128, 256, 512, 1024, 2048] # n, at Corollary 11's T*
    fit_from_size: 256
  geometry:
    repeats: 20 # each is one run to tune on and one to show
    block: 5
    features: [16, 64, 256, 1024, 4096]
    optimum: [0.5, -0.5, 0.5, -0.5] # the other features are irrelevant
    noise: 0.5
    budget: 2048 # rows, each seen once
    first_checkpoint: 16
    checkpoints_per_doubling: 2
    ps: [2, 1.1]
    l1s: [0.001, 0.004, 0.016, 0.032, 0.064, 0.128, 0.256, 0.512] # tuned, and compared with no l1
    largest_step: 0.25 # the constant step is tuned from here,
    halvings: 15 # down by this many halvings

# The margins of the verdicts. docs/robustness.md says which rules were revised after a full run.
claims:
  L1: {relative: 0.02, absolute: 0.005}
  L2: {relative: 0.1, datasets: [a9a, ijcnn1, phishing, splice]} # L3 shares these datasets
  L3: {within: 0.02, ratio: 0.5}
  L4_to_L7: {slope: 0.1}
  W1: {relative: 0.02}
  W3: {budget: 4000, datasets: [covtype, svmguide1]}
  W5: {low: 0.9, high: 1}
  W6: {below: [0.475, 0.325, 0.225], above: [0.5, 0.35, 0.25]}
  W7: {low: 0.35, high: 0.5}
  W9: {regularisation: 0.1, first_epoch: 3, primal: 0.6, dual: 0.4, iid: [0.35, 0.65]}
  W11: {share: 0.1}
  W12: {low: 0.01, high: 0.1}
  resamples: 2000 # of the bootstrap

# How far the verdicts hold. docs/robustness.md gives the method.
robustness:
  # The variants that run, beside `baseline`, which changes nothing. With none, no control runs.
  variants: [averaged, svrg-free-snapshots, svrg-no-warm-up, intercept, unit-rows, no-twins,
             wider-grids, named-datasets, simultaneous, error-rate, example-lambda]
  datasets: [] # if any are named, the variants leave the others out
  repeats: 100 # the first of wang2016's splits
  # wang2016.c is thinned to these, if it has them all. They include every c that a rule names.
  c: [0.05, 0.1, 0.15, 0.225, 0.25, 0.325, 0.35, 0.425, 0.475, 0.5, 0.65, 0.8, 0.9, 0.95, 1]
  # How a variant reads its measurements.
  output: last # or tail, which reads the sweep of `beyond`
  test_error: hinge_risk # or error_rate, in lei2018
  simultaneous: false # true widens a claim's intervals for its number of rows
  controls: # an overlay, for the controls that need runs of their own
    lei2018: {datasets: [synthetic-noisy], thetas: [0.25], passes: 1024, block: 12}
    wang2016: {figure6: {regularisation: 10}}
    theorems:
      theorem3: {flat: true, optimum: [0, 0, 0, 0, 0, 0], noise: 1, step_share: 0.015625,
                 thetas: [0.25, 0.51, 0.75]}
      theorem4: {repeats: 400, block: 400, ps: [2], thetas: [0], betas: []}
      theorem8: {repeats: 400, block: 400, ps: [2], step_share: 0.0625}
      theorem10: {repeats: 400, block: 400, gamma: 32, thetas: [0], betas: []}

# Each variant is an overlay on all of the settings above.
variants:
  averaged: {robustness: {output: tail}}
  svrg-free-snapshots: {wang2016: {options: {svrg: {free_snapshots: true}}}}
  svrg-no-warm-up: {wang2016: {options: {svrg: {warm_up: false}}}}
  intercept: {every_dataset: {intercept: true}}
  unit-rows: {every_dataset: {unit_rows: true}}
  no-twins: {every_dataset: {drop_twins: true}}
  wider-grids: # past the edges where optima lie: both ends of SAG's λ, its top step, SVRG's least λ
    wang2016:
      grids:
        sag:
          lambdas: [1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 1e-1]
          steps: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1,
                  2, 4, 8, 16, 32, 64, 128, 256]
        svrg:
          lambdas: [1e-8, 1e-6, 1e-4, 1e-3, 1e-2]
          steps: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8]
  named-datasets: {wang2016: {datasets: [covtype, svmguide1]}}
  simultaneous: {robustness: {simultaneous: true}}
  error-rate: {robustness: {test_error: error_rate}}
  example-lambda: {wang2016: {figure6: {regularisation: 0.01}}}
