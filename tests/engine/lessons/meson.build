unit_tests = [
  'five-rows',
  'playground',
]
