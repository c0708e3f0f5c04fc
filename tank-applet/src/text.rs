//! Every word that the player reads, apart from the levels' own.

use tank_level_format::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// From a tag such as `zh` or `zh-CN`.
    pub fn of_tag(tag: &str) -> Self {
        let is_chinese: bool = tag.get(..2).is_some_and(|code| code.eq_ignore_ascii_case("zh"));
        if is_chinese { Self::Chinese } else { Self::English }
    }

    pub fn translate(self, Phrase(english, chinese): Phrase) -> &'static str {
        if self == Self::Chinese { chinese } else { english }
    }

    pub fn pick(self, text: &Text) -> &str {
        if self == Self::Chinese { &text.chinese } else { &text.english }
    }
}

/// The same words in English and in simplified Chinese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str, pub &'static str);

impl From<Phrase> for Text {
    fn from(Phrase(english, chinese): Phrase) -> Self {
        Self { english: english.into(), chinese: chinese.into() }
    }
}

pub const TITLE: Phrase = Phrase("INVINCIBLE TANK", "无敌坦克");
pub const PLAY: Phrase = Phrase("Play", "开始游戏");
pub const CONTINUE: Phrase = Phrase("Continue", "继续游戏");
pub const LEVELS: Phrase = Phrase("Levels", "选关");
pub const PACKS: Phrase = Phrase("Packs", "关卡包");
pub const SURVIVAL: Phrase = Phrase("Survival", "生存");
pub const SCORES: Phrase = Phrase("Scores", "排行榜");
pub const SETTINGS: Phrase = Phrase("Settings", "设置");
pub const HELP: Phrase = Phrase("Help", "帮助");
pub const DEMO: Phrase = Phrase("DEMO", "演示");
pub const BACK: Phrase = Phrase("CLR: back", "CLR：返回");
pub const OK: Phrase = Phrase("OK", "确定");
pub const CANCEL: Phrase = Phrase("Cancel", "取消");

pub const LEVEL: Phrase = Phrase("Level", "关卡");
pub const PAR: Phrase = Phrase("Par", "标准");
pub const LOCKED: Phrase = Phrase("Locked", "未解锁");
pub const WAVE: Phrase = Phrase("Wave", "波次");
pub const IN_PROGRESS: Phrase = Phrase("In progress", "进行中");
pub const NO_RECORD: Phrase = Phrase("No record yet", "暂无纪录");
pub const DAMAGED: Phrase = Phrase("Damaged", "已损坏");
pub const DESTROY: Phrase = Phrase("Destroy every tank", "消灭所有坦克");
pub const DEFEND: Phrase = Phrase("Defend the base", "守住基地");
pub const REACH: Phrase = Phrase("Reach the flag", "抵达旗帜");
pub const SURVIVE: Phrase = Phrase("Survive endless waves", "抵挡无尽的敌军");
pub const PRESS_SELECT: Phrase = Phrase("Press SELECT", "按确认键开始");
pub const NO_MEMORY: Phrase = Phrase("Waiting for memory", "内存不足，等待中");
pub const ARENA: Phrase = Phrase("Arena", "竞技场");
pub const ARENA_BRIEFING: Phrase =
    Phrase("Sit back and watch. Press * to see the AI.", "坐下观战吧。按*键查看AI。");

pub const PAUSED: Phrase = Phrase("Paused", "暂停");
pub const RESUME: Phrase = Phrase("Resume", "继续");
pub const RESTART: Phrase = Phrase("Restart", "重玩本关");
pub const NEXT_LEVEL: Phrase = Phrase("Next level", "下一关");
pub const QUIT: Phrase = Phrase("Leave", "离开");
pub const CLEARED: Phrase = Phrase("Cleared!", "过关！");
pub const VICTORY: Phrase = Phrase("Invincible!", "天下无敌！");
pub const GAME_OVER: Phrase = Phrase("Game over", "游戏结束");
pub const BASE_LOST: Phrase = Phrase("Base lost", "基地失守");
pub const TIME: Phrase = Phrase("Time", "用时");
pub const ACCURACY: Phrase = Phrase("Accuracy", "命中率");
pub const BONUS: Phrase = Phrase("Bonus", "奖励");
pub const LIVES_LOST: Phrase = Phrase("Lives lost", "损失生命");
pub const DESTROYED: Phrase = Phrase("Tanks destroyed", "击毁坦克");
pub const SCORE: Phrase = Phrase("Score", "得分");
pub const SIGN_SCORE: Phrase = Phrase("Sign high score", "新纪录，签名");
pub const YOUR_NAME: Phrase = Phrase("Your name", "输入名字");
pub const HOW_TO_TYPE: Phrase = Phrase("Type it, or use keys 2 to 9", "直接输入，或用2至9键");
pub const NO_NAME: Phrase = Phrase("Player", "玩家");
pub const THE_END: Phrase = Phrase("The end", "尾声");
pub const EPILOGUE: Phrase = Phrase(
    "The last foe has fallen, and the road home is open. Thank you for playing!",
    "强敌已败，凯旋而归。感谢游玩！",
);

pub const NOTICE: Phrase = Phrase("Notice", "提示");
pub const PACK_DAMAGED: Phrase = Phrase(
    "That pack is damaged, or is for a newer version of the game.",
    "该关卡包已损坏，或需要更新版本的游戏。",
);
pub const SAVE_DAMAGED: Phrase = Phrase(
    "Your save is damaged. It has been set aside, and a new one begun.",
    "存档已损坏。原文件已保留，现已新建存档。",
);
pub const SAVE_IS_NEWER: Phrase = Phrase(
    "Your save is from a newer version. It has been set aside, and a new one begun.",
    "存档来自更新的版本。原文件已保留，现已新建存档。",
);
pub const STORAGE_FULL: Phrase = Phrase(
    "Storage is full, so your progress is not saved. Free some space.",
    "存储空间已满，进度未能保存。请清理空间。",
);
pub const SAVE_FAILED: Phrase =
    Phrase("Storage failed, so your progress is not saved.", "存储出错，进度未能保存。");

pub const ON: Phrase = Phrase("On", "开");
pub const OFF: Phrase = Phrase("Off", "关");
pub const DIFFICULTIES: [Phrase; 3] =
    [Phrase("Easy", "简单"), Phrase("Normal", "普通"), Phrase("Hard", "困难")];

pub const OVERHEATED: Phrase = Phrase("HOT", "过热");
pub const REPAIRING: Phrase = Phrase("Repairing table", "正在修补拐点表");
