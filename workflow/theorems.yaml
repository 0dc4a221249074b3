# lei2018's theorems on synthetic problems. docs/theorems.md gives the reason for each choice.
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
    l1s: [0.001, 0.004, 0.016, 0.064] # tuned, and compared with no l1
    largest_step: 0.25 # the constant step is tuned from here,
    halvings: 15 # down by this many halvings
