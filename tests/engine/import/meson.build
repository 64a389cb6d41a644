unit_tests = ['boosters', 'conventions', 'join', 'habits', 'tidy-twins', 'evidence', 'faults', 'guess', 'layouts', 'samples', 'repeats']
unit_sources = files('joined.c', 'layout.c')
