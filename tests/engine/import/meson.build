unit_tests = ['conventions', 'join', 'habits', 'evidence', 'faults', 'guess', 'layouts', 'samples', 'repeats']
unit_sources = files('joined.c', 'layout.c')
