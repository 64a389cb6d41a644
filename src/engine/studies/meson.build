engine_sources += files(
  'bagging-measure.c',
  'bagging.c',
  'bias-variance.c',
  'boosting-errors.c',
  'boosting-weights.c',
  'boosting.c',
  'csv.c',
  'findings.c',
  'round-story.c',
  'sample.c',
  'slice.c',
  'study.c',
)
