//! The user's language, and the phrases that take more than a word.

use crate::answer::{Demo, Details, Mark, Source, Terms, Trouble};
use crate::order::Shelf;
use crate::view::Action;

#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub is_chinese: bool,
}

impl Words {
    pub(crate) fn new(language: &str) -> Self {
        Self { is_chinese: language.starts_with("zh") }
    }

    pub(crate) fn say<T>(self, english: T, chinese: T) -> T {
        if self.is_chinese { chinese } else { english }
    }

    pub(crate) fn shelf(self, shelf: Shelf) -> &'static str {
        match shelf {
            Shelf::All => self.say("All", "全部"),
            Shelf::Installed => self.say("Installed", "已安装"),
            Shelf::Updates => self.say("Updates", "更新"),
        }
    }

    pub(crate) fn action(self, action: Action) -> &'static str {
        match action {
            Action::Get => self.say("Get", "获取"),
            Action::Update => self.say("Update", "更新"),
            Action::Open => self.say("Open", "打开"),
            Action::Remove => self.say("Remove", "删除"),
        }
    }

    pub(crate) fn mark(self, mark: &Mark) -> &str {
        match mark {
            Mark::Free => self.say("Free", "免费"),
            Mark::Demo => self.say("Demo", "试用"),
            Mark::Sold(Some(price)) => price,
            Mark::Sold(None) => self.say("Paid", "付费"),
            Mark::Installed => self.say("Installed", "已安装"),
            Mark::Update => self.say("Update", "可更新"),
            Mark::Taken => self.say("Name taken", "名称被占用"),
            Mark::Failure => self.say("See why", "查看原因"),
        }
    }

    pub(crate) fn source(self, source: &Source) -> &str {
        match source {
            Source::BuiltIn => self.say("Built-in catalogue", "内置目录"),
            Source::Catalogue(name) => name,
            Source::Unlisted => {
                self.say("A catalogue that is not listing it", "目前未列出它的目录")
            }
            Source::File => self.say("Your own file", "你自己的文件"),
        }
    }

    pub(crate) fn privilege(self, name: &str) -> &str {
        match name {
            "shared_files" => {
                self.say("Change the files that applets share", "修改各应用共用的文件")
            }
            "start_applets" => {
                self.say("Start other applets and send them events", "启动其他应用并向其发送事件")
            }
            _ => name,
        }
    }

    pub(crate) fn terms(self, terms: &Terms) -> String {
        let Some(Demo { uses, days }) = terms.demo else {
            return self.say("Starts only once it is bought", "购买后才能启动").into();
        };
        let count = |count: u16, unit: &str, chinese: &str| -> String {
            let ending: &str = if count == 1 { "" } else { "s" };
            self.say(format!("{count} {unit}{ending}"), format!("{count}{chinese}"))
        };
        let uses: Option<String> = uses.map(|uses| count(uses, "use", "次"));
        let days: Option<String> = days.map(|days| count(days, "day", "天"));
        match (uses, days) {
            (Some(uses), Some(days)) => {
                self.say(format!("Demo: {uses} within {days}"), format!("{days}内可试用{uses}"))
            }
            (Some(limit), None) | (None, Some(limit)) => {
                self.say(format!("Demo: {limit}"), format!("可试用{limit}"))
            }
            (None, None) => {
                self.say("Demo; buying unlocks the rest", "可试用，购买后解锁全部").into()
            }
        }
    }

    /// A heading, and the cause.
    pub(crate) fn trouble(self, trouble: &Trouble) -> [&str; 2] {
        match trouble {
            Trouble::Closed => self.say(
                ["Shop closed", "This handset has no way to reach a catalogue."],
                ["商店未开放", "这部手机无法访问任何目录。"],
            ),
            Trouble::Gone => self.say(
                ["Not on offer", "It has been withdrawn, or its catalogue has not answered."],
                ["暂不提供", "它已下架，或其目录尚未响应。"],
            ),
            Trouble::Changed => self.say(
                ["It has changed", "It is not as you saw it, so nothing was done. Look again."],
                ["内容已变化", "它与你刚才看到的不同，因此未作任何更改。请重新查看。"],
            ),
            Trouble::Interrupted => self.say(
                ["Interrupted", "The download stopped, and nothing was installed."],
                ["下载已中断", "下载已停止，没有安装任何内容。"],
            ),
            Trouble::Catalogue(cause) => [self.failed_catalogue(), cause],
            Trouble::Failed(cause) => [self.say("That failed", "操作失败"), cause],
        }
    }

    /// Where to find a title that has just been installed.
    pub(crate) fn whereabouts(self, details: &Details) -> String {
        match (&details.add_on_for, &details.start) {
            (Some(host), _) => self.say(format!("It is in {host}."), format!("可在{host}中找到。")),
            (None, Some(_)) => self.say("It is in the launcher.", "可在主菜单中找到。").into(),
            (None, None) => self.say("Applets can now use it.", "其他应用现在可以使用它。").into(),
        }
    }

    pub(crate) fn saves_kept(self) -> &'static str {
        self.say("Its saves are kept.", "它的存档会保留。")
    }

    pub(crate) fn not_on_handset(self) -> &'static str {
        self.say("It is installed, but is not part of this run.", "它已安装，但不在本次运行之中。")
    }

    pub(crate) fn failed_catalogue(self) -> &'static str {
        self.say("Catalogue failed", "目录读取失败")
    }
}

/// Rounded up, so that nothing seems to take no room.
pub(crate) fn size(bytes: u32) -> String {
    if bytes < 1_000_000 {
        return format!("{} kB", bytes.div_ceil(1000));
    }
    let tenths: u32 = bytes.div_ceil(100_000);
    format!("{}.{} MB", tenths / 10, tenths % 10)
}
