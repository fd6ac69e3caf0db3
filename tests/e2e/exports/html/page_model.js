// The page's figures without a browser: its query modules, over the data of a report.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const QUERY = path.join(__dirname, '../../../../annotate/render/html/page/query');
const MODULES =
    'data metrics bottleneck state filters tables grouping focused_lines focused_heap narrow model paths heap_sites';
const WANTED =
    'profile, state, allocatingLines, currentModel, fullName, functionMatchesSearch, functionVerdict, hotPath, isOwn, labelText, rootPath, shortName';

/** The modules, joined as cgprof html joins them. */
const loadModules = vm.runInThisContext(
    `(document) => {${MODULES.split(' ')
        .map((name) => fs.readFileSync(`${QUERY}/${name}.js`, 'utf8'))
        .join('\n')
        .replace(/^import [^;]*;|^export /gm, '')}\nreturn { ${WANTED} };}`,
);

/** @param {string[]} words */
const cgprof = (...words) =>
    execFileSync('cgprof', words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

/** @param {string[]} options */
function openPage(options) {
    const html = cgprof('html', '--no-source', ...options);
    const getElementById = (/** @type {string} */ id) => ({
        textContent: html.split(`type="application/json" id="${id}">`)[1]?.split('</script>')[0],
    });
    return loadModules({ getElementById });
}

module.exports = { cgprof, openPage };
