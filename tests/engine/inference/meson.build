unit_tests = ['comparison', 'samples', 'verdict', 'worked-examples']
unit_sources = files('scenario.c')
