unit_tests = ['models', 'project', 'released']
