import pytest

from jobun.assistant.web.settings import Settings, load_settings
from jobun.errors import InputError

CONFIG = 'name = "年金案内"\r\nrate_limit = 5\r\nembed_origins = ["https://city.example.jp"]\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_config_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "jobun.toml").write_bytes(CONFIG.encode(encoding))
    wanted = Settings(name="年金案内", rate_limit=5, embed_origins=("https://city.example.jp",))
    assert load_settings(tmp_path / "jobun.toml", {}) == wanted


def test_the_environment_goes_before_the_file_and_paths_start_at_the_file(tmp_path):
    (tmp_path / "jobun.toml").write_text(CONFIG + 'question_log = "log.sqlite"', "utf-8", newline="")
    environ = {
        "JOBUN_CONFIG": str(tmp_path / "jobun.toml"),
        "JOBUN_RATE_LIMIT": "0",
        "JOBUN_NAME": "",
        "JOBUN_TRUSTED_PROXIES": "10.0.0.0/8, ::1",
        "JOBUN_EXAMPLES": "一つ目, です|二つ目",
    }
    settings = load_settings(None, environ)
    assert (settings.name, settings.rate_limit, settings.trusted_proxies) == ("年金案内", 0, ("10.0.0.0/8", "::1"))
    assert settings.examples == ("一つ目, です", "二つ目")
    assert settings.question_log == str(tmp_path / "log.sqlite")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rate_limt = 3", "did you mean rate_limit"),
        ("rate_limit = -1", "whole number"),
        ("rate_limit = true", "whole number"),
        ("name = 3", "text in quotes"),
        ("name = 年金", "not valid TOML"),
        ("examples = [1]", "list of texts"),
        ('embed_origins = ["https://a.example; script-src *"]', "embed_origins"),
        ('trusted_proxies = ["nginx"]', "no IP address"),
        ('contact_url = "javascript:alert(1)"', "contact_url"),
        ('base_path = "jobun"', "base_path"),
        ('api_token = "合言葉"', "ASCII"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, cause):
    (tmp_path / "jobun.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        load_settings(tmp_path / "jobun.toml", {})


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.toml"):
        load_settings(tmp_path / "absent.toml", {})
