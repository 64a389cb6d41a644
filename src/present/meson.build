present_sources = files(
  'changes.c',
  'export/applied.c',
  'export/export.c',
  'export/paths.c',
  'export/sheet.c',
  'export/steps.c',
  'findings-applied.c',
  'findings-baseline.c',
  'findings-ensembles.c',
  'findings-voting.c',
  'findings.c',
  'notes.c',
  'notes/importing.c',
  'notes/predicting.c',
  'notes/reading.c',
  'notes/training.c',
  'notes/validating.c',
  'readings.c',
  'round-story.c',
  'scope.c',
  'score-table.c',
  'score-text.c',
)

present_dep = declare_dependency(
  link_with: static_library('tutti-present', present_sources, dependencies: [engine_dep, openmp_dep]),
  dependencies: engine_dep,
)
