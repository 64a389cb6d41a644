unit_tests = ['conventions', 'join', 'habits', 'faults', 'guess', 'layouts', 'samples', 'repeats']
unit_sources = files('joined.c', 'layout.c')
