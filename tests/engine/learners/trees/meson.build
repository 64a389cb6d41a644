unit_tests = ['boosted', 'forest', 'invariance', 'references']
unit_sources = files('trial.c')
