unit_tests = ['conventions', 'join', 'habits', 'faults', 'guess', 'samples', 'repeats']
unit_sources = files('joined.c')
