unit_tests = ['project', 'released']
