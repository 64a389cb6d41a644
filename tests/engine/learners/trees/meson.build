unit_tests = ['boosted', 'ensemble', 'forest', 'invariance', 'references']
unit_sources = files('trial.c')
