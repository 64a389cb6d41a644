engine_sources += files(
  'ensemble-variant.c',
  'ensemble.c',
  'member-variant.c',
  'member.c',
  'model.c',
  'predictor.c',
  'router.c',
  'split-table.c',
  'sweep.c',
  'tree-variant.c',
  'tree.c',
  'walk.c',
)
