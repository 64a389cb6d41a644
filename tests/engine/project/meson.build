unit_tests = ['keeping', 'models', 'project', 'released']
