unit_tests = [
  'analysis',
  'changes',
  'edits',
  'fits',
  'forecast',
  'model-files',
  'studies',
]
