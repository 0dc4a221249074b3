# The full replication, with the 1,000-row file in place of all of gisette.
out: gisette-1k
lei2018:
  datasets: [a9a, gisette-1k, ijcnn1, mushrooms, phishing, splice]
