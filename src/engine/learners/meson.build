engine_sources += files(
  'dataset.c',
  'jobs.c',
  'learner.c',
  'learners.c',
  'recipe.c',
)
