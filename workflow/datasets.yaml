# The datasets that a config can name. Each is its files pooled, in order; `title` is for lei2018's plots.
# docs/data.md explains the three kinds of checksum.

datasets:
  a9a:
    title: ADULT
    rows: 48842
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/a9a
        sha256: f5d5ffd8d865ff41328e7ee043e4b020816914ff6843ff15b98905ddbedce906
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/a9a.t
        sha256: 1f448a153f0320399a7e40836eb207655b0bde0f21fc941cc472193daa9f5de9
  covtype:
    rows: 581012
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/covtype.libsvm.binary.scale.bz2
        sha256: 68d6c54c1f7f5380b2f9eb652471522fef8a5ac255c4a0e3b2096428241ad799
        distinct: true
  gisette:
    title: GISETTE
    rows: 7000
    advice: ./run gisette-1k runs the same replication without gisette_scale.bz2, on 1,000 rows.
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/gisette_scale.bz2
        md5: 8a8caa1628c98dafec8d5d7bfa67c20b
      - &gisette_test
        source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/gisette_scale.t.bz2
        parsed_sha256: 448720d69a554ceaf745e34ac759cb1464b988c0776d4365c42ed9e82bbdf0b0
        distinct: true
  gisette-1k: # a stand-in: gisette's smaller file alone
    title: GISETTE-1k
    rows: 1000
    files:
      - *gisette_test
  ijcnn1:
    title: IJCNN
    rows: 141691
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/ijcnn1.bz2
        sha256: 450dee8470b168e47b9fae1fc160396b8a809c675737837fce3acd51dcdc0481
        distinct: true
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/ijcnn1.t.bz2
        sha256: acd1db430684fdd3f0c768ecc49aa8e749d0004fc117611220c2aa576a7b6a24
        distinct: true
  mushrooms:
    title: MUSHROOMS
    rows: 8124
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/mushrooms
        sha256: f39a4eb628dc61a7d43760815b061c9e497aa728ce1ad8bde57a09ef6043b538
        distinct: true
  phishing:
    title: PHISHING
    rows: 11055
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/phishing
        parsed_sha256: e1b3937fb5a54f81a265a5e77674021e02ae59d9534fae78e2dbce757935522f
  splice:
    title: SPLICE
    rows: 3175
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/splice
        parsed_sha256: 2db6c4bd82bd736105bf5055cc7129ce52baba99651593d3b16a1c248b83eedf
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/splice.t
        parsed_sha256: 255a6c12697ca317f6c0627e20cbe51e53f393447ba0dc45294374a880a1c82e
  svmguide1:
    rows: 7089
    scale: true # it ships unscaled
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/svmguide1
        sha256: 2b9ab55b6236f62cee6b7739b52f9e7cb033771f39b9c22c1f1790d80ef14d7f
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/svmguide1.t
        sha256: f9c2fd4c725172aeb4476fc1e2327d537f7fbc2f53f49dfd073f80efbe1ba8f7
  w8a:
    rows: 64700
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/w8a
        sha256: 6a9fa8fd5f524303240a5db07d4b3d4a51e8b7b4b20a914105d8e3e8c81640f2
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/w8a.t
        sha256: 618929ecb01bebb841daec4cae4aa07b97832d29b08652452775598929547fde

  # Those of the study of worth. A label `above` the cut is positive, which divides the rows most
  # evenly. Where no two copies of a file could be compared, `rows` and `features` are checked.
  cod-rna:
    rows: 59535
    scale: true
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/cod-rna
        parsed_sha256: 3a365d8f88f306b99f46145494a68cda913707b48fe0f8f9fdb1410281b232cf
  skin_nonskin:
    rows: 245057
    features: 3
    scale: true
    files: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/skin_nonskin
  connect-4:
    rows: 67557
    features: 126
    above: 0
    files: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/connect-4
  dna:
    rows: 3186
    above: 2
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/dna.scale
        parsed_sha256: dc4421126beeba7709186ac9144d6d4566a0c71f357edcf09ce986099577bee7
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/dna.scale.t
        parsed_sha256: 2f426c82d6378bf00744a333d6ec52962767f149f0b7ca18cee162adcf00df76
  letter:
    rows: 20000
    above: 13
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/letter.scale
        parsed_sha256: a7cf6d550efab939fb6c80a88669b8cb20bc96447d912b766ec08e46c367a4ac
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/letter.scale.t
        parsed_sha256: 94d6e2d620b271e4c69b9d60b7d2dfe76719c1cf87688b28a3e1f4c53bc54cc4
  pendigits:
    rows: 10992
    above: 4
    scale: true
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/pendigits
        parsed_sha256: f6eda82dcfa04ac701ab1bbdcaba0a62e7da004685c7c1325c644ad2e147cb86
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/pendigits.t
        parsed_sha256: ca31ffa6d1d27c85cbf77cbad93b2986fe80c83e787818d7c7e1e71b35efe6c7
  satimage:
    rows: 6435
    above: 3
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/satimage.scale
        parsed_sha256: ac710dc957e8b251f26a8008a3a1e341fbc966d7c60ea0592612f4f60a682d0f
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/satimage.scale.t
        parsed_sha256: c6696b7c9fb4f6084184dd03c7d21c79c31727e9513827af6ec5c603ec2e69d3
  shuttle:
    rows: 58000
    features: 9
    above: 1
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/shuttle.scale.tr
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/shuttle.scale.val
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/multiclass/shuttle.scale.t
  abalone:
    rows: 4177
    above: 9
    scale: true
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/regression/abalone
        parsed_sha256: 8efa7b26607ab7d1700786a97ba1af0c45cfdbff58cdac25fa15dbf0d98db05e
  cadata:
    rows: 20640
    above: 179700
    scale: true
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/regression/cadata
        parsed_sha256: 507555aaf6e36beed9880a5c5754f49f7bb1d5ccae0accc87bc8f41d8acc7ee2
  cpusmall:
    rows: 8192
    above: 88
    scale: true
    files:
      - source: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/regression/cpusmall
        parsed_sha256: a4e678186458acd324256cf89f82620e60ef0542b470bccbb900022a141dd97b
  space_ga:
    rows: 3107
    features: 6
    above: -0.5658247
    scale: true
    files: https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/regression/space_ga

  # The demo's, from repass/data/bundled.py.
  breast-cancer: {rows: 569, scale: true, bundled: true}
  digits-odd-even: {rows: 1797, bundled: true}
  synthetic-dense: {rows: 8000, bundled: true}
  synthetic-sparse: {rows: 8000, bundled: true}

  synthetic-noisy: {rows: 200, bundled: true} # for L1's control
