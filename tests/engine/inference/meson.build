unit_tests = ['comparison', 'coverage', 'samples', 'verdict', 'worked-examples']
unit_sources = files('coverage.c', 'scenario.c')
