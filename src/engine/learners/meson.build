engine_sources += files(
  'dataset.c',
  'learner.c',
  'learners.c',
  'recipe.c',
)
