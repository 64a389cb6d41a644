engine_sources += files(
  'member-variant.c',
  'member.c',
  'model.c',
  'predictor.c',
)
