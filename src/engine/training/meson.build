engine_sources += files(
  'cross-validate.c',
  'giveaway.c',
  'keyed.c',
  'make-folds.c',
  'plan-variant.c',
  'plan.c',
  'screen.c',
)
