unit_tests = [
  'apply',
  'scores',
  'sheet',
]
unit_sources = files('../engine/import/joined.c', '../engine/inference/scenario.c')
