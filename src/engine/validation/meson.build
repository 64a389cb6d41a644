engine_sources += files(
  'copies.c',
  'cross-validate.c',
  'giveaway.c',
  'keyed.c',
  'make-folds.c',
  'plan-request.c',
  'plan-variant.c',
  'plan.c',
  'screen.c',
)
