// The scripts that cgprof embeds in its pages: plain scripts, and the modules of the HTML report.
import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    {
        files: ['**/*.js'],
        languageOptions: { sourceType: 'script', globals: globals.browser },
        rules: {
            eqeqeq: 'error',
            'no-eval': 'error',
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            // Names from a profile must stay text.
            'no-restricted-properties': [
                'error',
                { property: 'innerHTML' },
                { property: 'outerHTML' },
                { property: 'insertAdjacentHTML' },
            ],
        },
    },
    { files: ['annotate/render/html/page/**/*.js'], languageOptions: { sourceType: 'module' } },
    { files: ['tests/**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
];
