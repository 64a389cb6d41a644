unit_tests = ['job', 'session', 'table-source']
unit_deps = [app_dep]
