"""What a model knows without being shown it. Finding one of these in removed text proves nothing."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


FILE_SUFFIXES = _words(
    "py pyi js mjs cjs jsx ts tsx vue svelte go rs java kt scala c h cc cpp hpp cs rb php swift lua dart ex exs sh ps1"
    " bat sql proto tf html css scss less md rst txt log out csv tsv json jsonl yaml yml toml ini cfg conf env xml lock"
    " properties gradle pem crt key gz tgz zip tar zst bak db sqlite parquet pdf png jpg jpeg svg docx xlsx ipynb"
    " so dll exe bin jar whl patch diff service sock dump com net org io dev cn internal local"
)

FILES = _words(
    "readme.md readme.txt readme.rst changelog.md contributing.md license.md license.txt agents.md claude.md skill.md"
    " package.json package-lock.json pnpm-lock.yaml yarn.lock tsconfig.json pyproject.toml setup.py setup.cfg uv.lock"
    " requirements.txt conftest.py __init__.py __main__.py cargo.toml cargo.lock pom.xml build.gradle cmakelists.txt"
    " docker-compose.yml docker-compose.yaml node.js vue.js next.js github.com example.com cmd.exe powershell.exe"
)

# Every project has several, so only their folder tells them apart.
GENERIC_STEMS = _words("index main app mod lib config settings utils types test tests")

FOLDERS = _words(
    "bin sbin dev usr local include node_modules dist build src test tests docs origin refs application text"
)

ROOTS = _words(
    "self this cls os sys np pd plt torch nn tf django flask urllib http xml concurrent importlib collections datetime"
    " unittest pytest asyncio process window document console module exports import object array promise event req res"
    " request response ctx java javax org system microsoft std www"
)

NAMES = _words(
    # Encodings, formats and platforms
    "utf8 utf-8 utf-16 utf-32 utf8mb4 latin-1 latin1 cp1252 gb2312 gb18030 iso-8859-1 iso8601 rfc3339 base64"
    " sha1 sha256 sha512 sha-256 sha256sum md5sum crc32 aes-256 ed25519 oauth2 http2 x86_64 x86-64 amd64 arm64 aarch64"
    " win32 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 python2 python3 sqlite3"
    " ipv4 ipv6 127.0.0.1 0.0.0.0 1.0.0 0.1.0 0.0.1 content-type user-agent node_modules site-packages"
    " JavaScript TypeScript PowerShell GitHub GitLab PostgreSQL MongoDB GraphQL WebSocket DeepSeek FastAPI"
    # Commands and their environment
    " apt-get docker-compose rev-parse ls-files cherry-pick pre-commit port-forward NODE_ENV LD_LIBRARY_PATH JAVA_HOME"
    " Get-Content Set-Content Get-ChildItem Select-String Select-Object Where-Object ForEach-Object Sort-Object"
    " Measure-Object Format-Table Format-List Out-String Out-Null Out-File Write-Host Write-Output Test-Path Join-Path"
    " New-Item Get-Item Remove-Item Copy-Item Set-Location Get-Location Get-Process ErrorAction SilentlyContinue"
    " FullName LiteralPath LastWriteTime ItemType"
    # Standard libraries
    " ValueError TypeError KeyError IndexError RuntimeError AttributeError ImportError AssertionError SyntaxError"
    " FileNotFoundError NotImplementedError ModuleNotFoundError ZeroDivisionError ReferenceError RangeError IOException"
    " TimeoutError PermissionError NullPointerException IllegalArgumentException RuntimeException StopIteration"
    " read_text write_text read_bytes write_bytes read_csv exist_ok ensure_ascii most_common lru_cache tmp_path"
    " default_factory add_argument parse_args capture_output getLogger NamedTuple OrderedDict TypedDict DataFrame"
    " assertEqual assertTrue assertFalse assertRaises assertEquals setUp tearDown TestCase ROUND_HALF_UP"
    " toString toFixed toLowerCase toUpperCase toISOString forEach indexOf startsWith endsWith isArray parseInt"
    " parseFloat padStart flatMap findIndex replaceAll setTimeout clearTimeout setInterval clearInterval readFile"
    " writeFile readFileSync writeFileSync existsSync mkdirSync readdirSync addEventListener removeEventListener"
    " querySelector querySelectorAll getElementById createElement appendChild preventDefault innerHTML textContent"
    " className classList onClick onChange localStorage useState useEffect useMemo useCallback useRef toEqual"
    " toContain toThrow beforeEach afterEach devDependencies compilerOptions ArrayList HashMap StringBuilder isEmpty"
    " to_string is_empty unwrap_or size_t push_back unique_ptr shared_ptr"
)

NUMBERS = _words(
    "1024 2048 4096 8192 16384 32768 65535 65536 131072 262144 1048576 2147483647 4294967295 3600 86400 1234 12345"
    " 123456 9999 99999 8080 8443 8888 3306 5432 5173 6379 27017 1080 1280 1920 0644 0755 3.1415 3.14159"
)

# A hyphenated word with one of these parts is ordinary language.
WORD_PARTS = _words(
    "a an the to of in on by at as is or and for up out off no non not re pre post sub co self well all one two only"
    " read write built long short high low first third real top end so based like free side time level line run"
)

# Chinese and Japanese set no blanks around a name. These words come before one, or end one of a place or a body.
NAME_LABELS = "口令|密码|暗号|代号|名称|名字|姓名|负责人|联系人|地址|合言葉|名前|担当者|住所"
NAME_ENDINGS = "仓库|倉庫|公司|银行|銀行|分行|支行|医院|大学|大厦|中心|机房|园区|支店|センター|[路街区镇县市]"
