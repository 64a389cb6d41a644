unit_tests = ['conventions', 'join', 'habits', 'faults', 'guess', 'samples']
unit_sources = files('joined.c')
