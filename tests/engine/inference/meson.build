unit_tests = ['comparison', 'coverage', 'deciding', 'samples', 'verdict', 'worked-examples']
unit_sources = files('coverage.c', 'scenario.c')
