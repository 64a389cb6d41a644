unit_tests = ['intervals', 'novelty']
unit_sources = files('trial.c')
