"""The one table of what is a secret. In an example, `<secret>` stands for random letters and digits, and `<letters>`
for small letters alone. One test runs every example through all the rules.
"""

from enum import Enum, auto
from typing import NamedTuple


class Sign(Enum):
    """What tells that a rule's group `secret` is one."""

    PATTERN = auto()  # the pattern alone, wherever it matches
    LABEL = auto()  # the pattern matches just after a label such as `password`, and the value is not code or prose
    LABEL_AND_LOOKS = auto()  # likewise, but the form is so common that the value must also look random


class SecretRule(NamedTuple):
    """One way in which a secret is written."""

    name: str
    sign: Sign
    pattern: str
    hides: tuple[str, ...]
    spares: tuple[str, ...] = ()
    triggers: tuple[str, ...] = ()  # plain strings, of which one is in each match; those of labels are in `labels`


# A quote, however often and in whichever language it was escaped.
_QUOTE = r"""(?:\\{0,7}+["'`]|&(?:quot|apos|#3[49]|#x2[27]);|%2[27]|\\{1,4}u002[27])"""
_QUOTED = rf"(?:[bru]|Some\(|\w*Secret\w*\(|\[)?(?P<quote>{_QUOTE})(?P<secret>(?:(?!(?P=quote))(?:\\.|[^\n\r]))++)"
# A bare value ends at a space, or where the next pair or the enclosing text begins.
_BARE = (
    r"""(?P<secret>(?![=>:\[{(])(?:(?![,;&](?:[\w.-]++[=:]|amp;|quot;|\\*+["\x27])|[,;)\]}>"'`\\]++(?:[\s,]|$)|\\[nr"]|</|%26)"""
    r"\S)++)"
)
_VALUE = rf"(?:{_QUOTED}|{_BARE.replace('secret', 'bare')})"
_CLOSED = rf"{_QUOTE}?+\]?+"  # the end of a label that is quoted, or a subscript
_IS = r"(?:[ \t]*+(?:=>|:=|=(?![=~])|:(?!:)|%3[ADad]|\\u003d)(?:[ \t]|%20)*+)"
_NEXT_LINE = r"""(?:\r?\n[^\n"']{0,80}?)?"""  # with whatever prefix the log's lines have
_SCHEME = r"(?:(?i:basic|bearer|token|api-?key|digest|negotiate|ntlm|oauth|bot|[a-z][\w-]{1,19}(?= \S{12}))[ +]++)"

RULES = (
    SecretRule(
        "a service's own prefix",
        Sign.PATTERN,
        r"(?P<secret>gh[pousr]_[A-Za-z0-9_.-]{30,}+|github_pat_\w{22,}+|gl(?:pat|rt|dt|cbt)-[\w-]{20,}+"
        r"|xox[abeprs]-[\w-]{10,}+|xapp-\d-[\w-]{20,}+|npm_[A-Za-z0-9]{36}|pypi-Ag[\w-]{30,}+|hf_[A-Za-z]{30,}+"
        r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{35}|ya29\.[\w-]{30,}+|[sr]k_(?:live|test)_\w{16,}+"
        r"|sk-(?:ant|proj)-[\w-]{20,}+|dckr_pat_[\w-]{20,}+|hvs\.[\w-]{24,}+|AGE-SECRET-KEY-1\w{40,}+)",
        hides=(
            *("ghp_<secret><secret>", "ghs_<secret><secret>", "github_pat_<secret>", "glpat-<secret>"),
            *("xoxb-<secret>", "xapp-1-<secret>", "pypi-Ag<secret><secret>", "sk_live_<secret>", "sk-proj-<secret>"),
            *("hf_<letters><letters>", "ya29.<secret><secret>", "dckr_pat_<secret>", "hvs.<secret>"),
        ),
        spares=("npm_config_registry", "hf_hub_download", "ASIA_PACIFIC"),
        triggers=(
            *("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-", "glcbt-", "xox"),
            *("xapp-", "npm_", "pypi-Ag", "hf_", "AKIA", "ASIA", "AIza", "ya29.", "k_live_", "k_test_", "sk-ant-"),
            *("sk-proj-", "dckr_pat_", "hvs.", "AGE-SECRET"),
        ),
    ),
    SecretRule(
        "a JSON web token",
        Sign.PATTERN,
        r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}+)",
        hides=("sent eyJ<secret>.<secret>.<secret>",),
        triggers=("eyJ",),
    ),
    SecretRule(
        "a password in a URL",
        Sign.PATTERN,
        r"""://[^/\s:"']{0,200}+:(?!\d++/|\$|\{)(?P<secret>[^\s@"']{1,500}+(?:@[^\s@/"']{1,100}+(?=@))*+)(?=@)""",
        hides=(
            "postgres://app:***@<secret>@db",
            *("postgres://app:<secret>@db.example.com/app", "redis://:<letters>@cache:6379"),
            *("amqp://me@corp.example:<secret>@mq", "https://me:a@<secret>@example.org", "s3://id:a/<secret>@bucket"),
        ),
        spares=("https://example.org:8443/@scope/name", "https://me:${TOKEN}@example.org", "ssh://git@example.org:22"),
        triggers=("@",),
    ),
    SecretRule(
        "a password in a URL that is escaped or encoded",
        Sign.PATTERN,
        r"""(?i)(?::(?:\\{1,7}+/){2}|%3A%2F%2F)[\w.~-]{0,200}+(?::|%3A)(?!\d++(?:\\|%2F)|\$|\{)"""
        r"""(?P<secret>(?:(?!%40)[^\s@"'&]){1,500}+)(?=@|%40)""",
        hides=(
            r"https:\/\/me:<secret>@example.org",
            r"redis:\\/\\/:<letters>@db",
            "?to=ftp%3A%2F%2Fme%3A<secret>%40db",
        ),
        spares=(r"https:\/\/example.org:8443\/@scope", "https%3A%2F%2Fexample.org%3A8443%2F%40scope"),
        triggers=(":\\/", ":\\\\/", ":\\\\\\", "%3A%2F", "%3a%2f"),
    ),
    SecretRule(
        "a password in a database driver's own address",
        Sign.PATTERN,
        r"(?:jdbc:oracle:\w++:[\w$#]{1,128}+/|(?<![\w.:-])[\w.-]{1,100}+:(?=[^\s@]{1,200}+@(?:tcp|unix)\())"
        r"(?![$%{/])(?P<secret>[^\s@]{1,200}+)(?=@)",
        hides=(
            "jdbc:oracle:thin:app/<secret>@db:1521",
            "open app:<letters>@tcp(db:3306)/shop",
            "me:<secret>@unix(/s)/",
        ),
        spares=("jdbc:oracle:thin:@db:1521/shop", "app@tcp(db:3306)/shop", '"%s:%s@tcp(%s)/%s"'),
        triggers=("jdbc:oracle:", "@tcp(", "@unix("),
    ),
    SecretRule(
        "a token as a URL's user",
        Sign.PATTERN,
        r"https?://(?P<secret>[\w-]{20,200}+)(?=@)",
        hides=("https://<secret>@example.org/repo.git",),
        spares=("https://deploy@example.org/repo.git",),
        triggers=("@",),
    ),
    SecretRule(
        "a web hook's path",
        Sign.PATTERN,
        r"(?:hooks\.slack\.com/services/|/api/webhooks/|telegram\.org/(?:file/)?bot\d++:)(?P<secret>[\w/-]{20,}+)",
        hides=(
            *("https://hooks.slack.com/services/T0/B0/<secret>", "https://discord.com/api/webhooks/1/<secret>"),
            "https://api.telegram.org/bot1234:<secret>/sendMessage",
        ),
        triggers=("hooks.slack.com/", "/api/webhooks/", "telegram.org/"),
    ),
    SecretRule(
        "a bearer token",
        Sign.PATTERN,
        r"\b(?:[Bb]earer|BEARER)(?:[ +]++|%20)(?![a-z]{1,14}\b)(?P<secret>[\w.~+/=-]{12,}+)",
        hides=("sent Bearer <secret>", "bearer  <letters>"),
        spares=("Bearer authentication failed", "Bearer ${token}"),
        triggers=("earer", "BEARER"),
    ),
    SecretRule(
        "a command's option for a password",
        Sign.PATTERN,
        rf"(?:(?:(?<![\w-])-u|--(?:proxy-)?user){_QUOTE}?[ ,=]{{0,3}}+{_QUOTE}?[\w.@-]{{1,100}}+:(?!\d++\b|//)"
        rf"|\b(?:mysql\w*+|mariadb|sshpass|(?:docker|podman|az|registry){_QUOTE}?,? {_QUOTE}?login)\b"
        rf"[^\n;|]{{0,200}}?(?<![\w-])-p{_QUOTE}?[ ,]{{0,3}}+{_QUOTE}?"
        rf"|\bredis-cli\b[^\n;|]{{0,200}}? -a {_QUOTE}?)"
        r"""(?![-$*])(?!\d++:\d)(?P<secret>[^\s"'`\\]{4,}+)""",
        hides=(
            *("curl -u deploy:<secret> example.org", "['curl', '--user', 'deploy:<letters>']", "mysql -p<secret> shop"),
            *("docker login -u me -p <secret>", "['docker', 'login', '-p', '<secret>']", "sshpass -p '<letters>' ssh"),
            "redis-cli -h cache -a <secret> ping",
        ),
        spares=("docker run -u 1001:1001 app", "mkdir -p build/out", "docker run --name mysql -p 3306:3306 mysql"),
        triggers=(
            *("-u ", "-u'", '-u"', "-user ", "-user=", "-user'", '-user"', "sshpass", "redis-cli"),
            *("mysql ", "mysql'", 'mysql"', "mysqldump", "mysqladmin", "mariadb ", " login ", "'login'", '"login"'),
        ),
    ),
    SecretRule(
        "words that only a secret follows",
        Sign.PATTERN,
        r"""(?:::add-mask::|(?i:identified (?:with \w++ )?by) \\?['"]|Digest [^\n]{0,500}?\bresponse=\\?"?"""
        r"""|sonar\.login=|(?<![\w-])auth(?:=|["']: )\(\\?['"][^'"\n]{0,100}+['"], ?\\?['"])"""
        r"""(?![$*{])(?P<secret>[^\s'"\\]{4,}+)""",
        hides=(
            *("::add-mask::<secret>", "CREATE USER app IDENTIFIED BY '<letters>'", "auth=('admin', '<secret>')"),
            *('Authorization: Digest username="me", response="<secret>"', "mvn -Dsonar.login=<secret> verify"),
        ),
        spares=('echo "::add-mask::$TOKEN"', "auth=(user, password)", "identified by its name"),
        triggers=(
            "::add-mask::",
            "sonar.login=",
            "IDENTIFIED ",
            "identified ",
            "Digest ",
            "auth=(",
            "auth': (",
            'auth": (',
        ),
    ),
    SecretRule(
        "a header with a scheme",
        Sign.LABEL,
        r"(?i:(?<=authorization)|(?<=auth))"
        rf"{_CLOSED}(?:{_IS}|, ?)\[?b?{_QUOTE}?(?<![\w=]){_SCHEME}(?P<secret>[\w.~+/=:-]{{8,}}+)",
        hides=(
            *("Authorization: ApiKey <secret>", "AUTHORIZATION: basic <secret>", "Proxy-Authorization:Basic <letters>"),
            *("map[Authorization:[Token <secret>]]", "('Authorization', 'Basic <secret>')"),
        ),
        spares=("Authorization: header is missing", "authorization: permission denied"),
    ),
    SecretRule(
        "cookies",
        Sign.PATTERN,
        rf"(?i:cookie){_CLOSED}{_IS}\[?{_QUOTE}?[\w.-]{{1,100}}+=(?!\*\*\*)(?P<secret>[^\n\r\"'\\]++)",
        hides=("Cookie: theme=dark; sid=<secret>", "{'set-cookie': 'sid=<letters>; Path=/'}"),
        spares=("cookie = jar.get(name)",),
        triggers=("ookie", "OOKIE"),
    ),
    SecretRule(
        "a name and its value as two fields",
        Sign.LABEL,
        rf"{_QUOTE}?,?[ \t]*+{_NEXT_LINE}{_QUOTE}?(?i:value){_CLOSED}{_IS}{_VALUE}",
        hides=(
            *('<property name="db.password" value="<letters>"/>', '{"name": "API_TOKEN", "value": "<secret>"}'),
            "- name: DB_PASSWORD\n  value: <secret>",
        ),
    ),
    SecretRule(
        "a list, or several words",
        Sign.LABEL_AND_LOOKS,
        rf"{_CLOSED}{_IS}(?:\[(?={_QUOTE}))?(?P<secret>(?<=\[)[^\]\n]++|(?:[a-z]++ ){{1,6}}+[\w+/=-]++(?=\r?(?:\n|$)))",
        hides=("secrets=['a1b2c3d4e5', '<secret>']", "password: correct horse <secret>"),
        spares=("tokens=['name', 'comma']", "password: must not be empty"),
    ),
    SecretRule(
        "a value on the next line",
        Sign.LABEL_AND_LOOKS,
        rf"{_CLOSED}[ \t]*+[:=](?: [|>]-?)?[ \t]*+\r?\n(?:[^\n]{{0,80}}[ \t])?{_QUOTE}?(?P<secret>[\w+/=.-]++)"
        rf"(?={_QUOTE}?,?\r?(?:\n|$))",
        hides=("token:\nE       <secret>", "password: |\n  <letters>", '"secret":\n  "<secret>",'),
        spares=("token:\n  required: true",),
    ),
    SecretRule(
        "an assignment, a mapping or a header",
        Sign.LABEL,
        rf"{_CLOSED}(?::[ ]?\w{{1,20}}+(?= = ))?{_IS}(?:\[(?=\w++\]))?{_VALUE}",
        hides=(
            *("password=<secret>", "PASSWORD=<letters>", "token      = '<secret>'", "secretKey=<secret>"),
            *("DB_PASSWD=<secret>", "aws_secret_access_key = <secret>", '"password" : "<secret>"', "pwd=<secret>;"),
            *(r"{\"api_key\": \"<secret>\"}", r"{\\\"token\\\":\\\"<letters>\\\"}", "X-Api-Key: <secret>"),
            *("{&quot;password&quot;:&quot;<secret>&quot;}", "next=%2F%3Ftoken%3D<secret>", "API key:\t<secret>"),
            *(':password => "<secret>"', 'token := "<letters>"', 'password: str = "<secret>"', "password: <letters>"),
            *("os.environ['NPM_TOKEN'] = '<secret>'", 'Login { password: Some("<secret>") }', "DB_PASS=<letters>"),
            *(
                "passphrase='two words <letters>'",
                r'password="a\"<secret>"',
                "password=p@$$,<secret>!",
                "_auth=<secret>",
            ),
            *("-Dsonar.token=<secret>", "//example.org/:_authToken=<secret>", "Server=db;Password=<secret>;Port=1"),
            *("SECRET_KEY_BASE=<secret>", "STRIPE_KEY: <secret>", "?sv=1&sig=<secret>", "X-Amz-Signature=<secret>"),
            *("map[X-Api-Key:[<secret>]]", "Login(user=me, password=<letters>)", "clientSecret: <secret> was refused"),
            *("AccountKey=<secret>==;", "Authorization: <secret>", "credentials=b'<secret>'", "token='<secret>"),
            *(
                "GET /maps?key=<secret>",
                "password:<letters>",
                "PASSWORD=ab(<secret>",
                "GH_PAT=<secret>",
                "jwt=<secret>",
            ),
        ),
        spares=(
            *("token = next(tokens)", "assert password_ok == False", "KeyError: 'token'", "assert token == 'abcdef'"),
            *("token = os.environ['TOKEN']", "secret=None, key=self.token_2", "login(user, password=password)"),
            *("connect(password=pw)", "token = await fetch()", "def check(token: str, secret: Optional[str]):"),
            *("bad token: expected identifier", "failed to get token: unauthorized", "Unexpected token: 'return'"),
            *("tests/test_token.py:12: in test_password", "token_test.go:12: wrong sum", "lexer::token::Kind"),
            *("InvalidTokenError: Signature has expired", "max_tokens=4096", "tokenizer=gpt2-large", "id-token: write"),
            *("password_file=/run/secrets/db", "PWD=/home/runner/work", "persist-credentials: false", "TOKEN=$TOKEN"),
            *("token: ${{ secrets.TOKEN }}", "password: ***", "--- PASS: TestLogin2Fails (0.01s)", "token = new_token"),
            *("cache-key: Linux-pip-0a1b2c3d4e5f", "sort_key='created_at'", "password: required", "Password: "),
            *("test_token_refresh: AssertionError", "secret_name: db-login-2", "token != other", "token => token.kind"),
            *("Cache restored from key: Linux-0a1b2c3d4e5f", "> Task :auth:publishToMaven", "scope credential:create"),
            *('{"job-token":true,"cached":true}', "PUB_KEY_SHA=4aa4bd19530a4929", "--secret id=npm,src=.npmrc"),
        ),
    ),
    SecretRule(
        "an option, in a command or a list of arguments",
        Sign.LABEL,
        rf"(?P<option>)(?:{_QUOTE},[ \t]*+{_NEXT_LINE}(?={_QUOTE})|{_QUOTE}?[ \t]++)(?!{_QUOTE}?-){_VALUE}",
        hides=(
            *("['mysql', '--password', '<secret>']", "deploy --api-key <letters> --force", '--token  "<secret>"'),
            *('"--client-secret",\n  "<secret>"', "keytool -storepass <secret>"),
        ),
        spares=("--password-stdin example.org", "the --token option is required", "--token --verbose", "--token TOKEN"),
    ),
    SecretRule(
        "an element",
        Sign.LABEL,
        rf"(?:{_QUOTE}|[ ][^<>\n]{{0,80}}+)?(?:>|&gt;)(?:<!\[CDATA\[)?(?P<secret>(?:(?!&lt;|\]\]>)[^<\n])++)"
        r"(?=(?:\]\]>)?(?:<|&lt;)/)",
        hides=(
            *("<password><letters></password>", "&lt;apiKey&gt;<secret>&lt;/apiKey&gt;"),
            *('<entry key="token"><secret></entry>', "<ns:Password Type='text'><![CDATA[<secret>]]></ns:Password>"),
        ),
        spares=("Vec<Token> is not Copy", "<password>${env.PASSWORD}</password>"),
    ),
    SecretRule(
        "a pair, an argument or a sentence",
        Sign.LABEL_AND_LOOKS,
        rf"(?:{_QUOTE}, ?|\((?={_QUOTE})|{_QUOTE}?[ \t]*+(?:[|│]|->|[=!]=)[ \t]*+"
        rf"|{_QUOTE}?[ \t]++(?:(?:is|was|of):? )?){_VALUE}",
        hides=(
            *("('password', '<secret>')", 'setPassword("<secret>")', "machine a login me password <secret>"),
            *("the token is <secret>", "invalid API key '<secret>'", "| password | <secret> |", "password -> <secret>"),
            *(
                "assert password == '<secret>'",
                'Expected password "<secret>" to be accepted',
                "aws configure set aws_secret_access_key <secret>",
            ),
        ),
        spares=("['username', 'password', 'email']", "Unexpected token ILLEGAL", "token 12 of 40", "secret store2"),
    ),
)
