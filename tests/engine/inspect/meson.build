unit_tests = [
  'bagging',
  'bias-variance',
  'boosting',
  'round-story',
  'segments',
  'storage',
]
unit_sources = files('study-support.c')
