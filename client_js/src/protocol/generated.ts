// Made from server/samedeal/protocol/ by `python -m scripts.protocol`. Change that, not this.

export interface Protocol {
  requests: {
    choose_avatar: {
      asked: ChooseAvatar;
      reply: unknown;
    };
    follow_avatars: {
      asked: FollowAvatars;
      reply: unknown;
    };
    create_club: {
      asked: CreateClub;
      reply: ClubInvite;
    };
    join_club: {
      asked: JoinClub;
      reply: ClubId;
    };
    configure_club: {
      asked: ConfigureClub;
      reply: unknown;
    };
    set_role: {
      asked: SetRole;
      reply: unknown;
    };
    remove_member: {
      asked: RemoveMember;
      reply: unknown;
    };
    move_member: {
      asked: MoveMember;
      reply: unknown;
    };
    undo_member_move: {
      asked: UndoMemberMove;
      reply: unknown;
    };
    merge_duplicate: {
      asked: MergeDuplicate;
      reply: unknown;
    };
    replace_invite: {
      asked: ReplaceInvite;
      reply: ClubInvite;
    };
    delete_club: {
      asked: DeleteClub;
      reply: unknown;
    };
    club_room: {
      asked: OpenClubRoom;
      reply: RoomCode;
    };
    hint: {
      asked: Hint;
      reply: Advice;
    };
    follow_commentary: {
      asked: FollowCommentary;
      reply: unknown;
    };
    daily: {
      asked: PlayDaily;
      reply: RoomCode;
    };
    deal_relaxed: {
      asked: DealRelaxed;
      reply: DealtCards;
    };
    follow_results: {
      asked: FollowResults;
      reply: unknown;
    };
    ready: {
      asked: Ready;
      reply: unknown;
    };
    report_lag: {
      asked: ReportLag;
      reply: unknown;
    };
    rematch: {
      asked: Rematch;
      reply: unknown;
    };
    configure: {
      asked: Configure;
      reply: unknown;
    };
    start: {
      asked: Start;
      reply: unknown;
    };
    add_bot: {
      asked: AddBot;
      reply: unknown;
    };
    kick: {
      asked: Kick;
      reply: unknown;
    };
    stop_race: {
      asked: StopRace;
      reply: unknown;
    };
    promote: {
      asked: Promote;
      reply: unknown;
    };
    claim_server: {
      asked: ClaimServer;
      reply: unknown;
    };
    void_result: {
      asked: VoidResult;
      reply: unknown;
    };
    ban_player: {
      asked: BanPlayer;
      reply: unknown;
    };
    rename_player: {
      asked: RenamePlayer;
      reply: unknown;
    };
    release_name: {
      asked: ReleaseName;
      reply: unknown;
    };
    delete_player: {
      asked: DeletePlayer;
      reply: unknown;
    };
    make_owner: {
      asked: MakeOwner;
      reply: unknown;
    };
    link_back: {
      asked: LinkBack;
      reply: WayBack;
    };
    close_room: {
      asked: CloseRoom;
      reply: unknown;
    };
    rebuild_boards: {
      asked: RebuildBoards;
      reply: unknown;
    };
    revoke_device: {
      asked: RevokeDevice;
      reply: unknown;
    };
    change_passphrase: {
      asked: ChangePassphrase;
      reply: unknown;
    };
    back_up: {
      asked: BackUp;
      reply: unknown;
    };
    move: {
      asked: Move;
      reply: unknown;
    };
    finish: {
      asked: Finish;
      reply: unknown;
    };
    resign: {
      asked: Resign;
      reply: unknown;
    };
    dismiss: {
      asked: Dismiss;
      reply: unknown;
    };
    subscribe_push: {
      asked: SubscribePush;
      reply: unknown;
    };
    unsubscribe_push: {
      asked: UnsubscribePush;
      reply: unknown;
    };
    hello: {
      asked: Hello;
      reply: Welcome;
    };
    rename: {
      asked: Rename;
      reply: Renamed;
    };
    new_recovery: {
      asked: NewRecovery;
      reply: Recovery;
    };
    check_recovery: {
      asked: CheckRecovery;
      reply: RecoveryChecked;
    };
    ask_sign_in: {
      asked: AskSignIn;
      reply: SignInAsked;
    };
    approve_sign_in: {
      asked: ApproveSignIn;
      reply: unknown;
    };
    create: {
      asked: Create;
      reply: RoomCode;
    };
    appraise: {
      asked: Appraise;
      reply: Appraisal;
    };
    join: {
      asked: Join;
      reply: Joined;
    };
    watch: {
      asked: Watch;
      reply: Admitted;
    };
    sync: {
      asked: Sync;
      reply: unknown;
    };
    leave: {
      asked: Leave;
      reply: unknown;
    };
    chat: {
      asked: Chat;
      reply: unknown;
    };
    open_round: {
      asked: OpenRound;
      reply: RoundId;
    };
    send_round: {
      asked: SendRound;
      reply: RoundId;
    };
    attempt: {
      asked: Attempt;
      reply: RoomCode;
    };
    ping: {
      asked: Ping;
      reply: Pong;
    };
    react_to_result: {
      asked: ReactToResult;
      reply: unknown;
    };
    set_webhook: {
      asked: SetWebhook;
      reply: unknown;
    };
    test_webhook: {
      asked: CheckWebhook;
      reply: unknown;
    };
    create_tournament: {
      asked: CreateTournament;
      reply: TournamentId;
    };
    enter_tournament: {
      asked: EnterTournament;
      reply: unknown;
    };
    withdraw: {
      asked: Withdraw;
      reply: unknown;
    };
    start_stage: {
      asked: StartStage;
      reply: unknown;
    };
    put_off_stage: {
      asked: PutOffStage;
      reply: unknown;
    };
    heat: {
      asked: FindHeat;
      reply: RoomCode;
    };
    race_along: {
      asked: RaceAlong;
      reply: RoomCode;
    };
    stop_heats: {
      asked: StopHeats;
      reply: unknown;
    };
    follow_tournament: {
      asked: FollowTournament;
      reply: unknown;
    };
  };
  routes: {
    "api/daily/{game}": {
      asked: ReadDaily;
      reply: DailyPage;
    };
    "api/leaderboards/{game}": {
      asked: ReadLeaderboard;
      reply: LeaderboardPage;
    };
    "api/admin/players": {
      asked: FindPlayers;
      reply: Accounts;
    };
    "api/admin/players/{player}": {
      asked: ReadAccount;
      reply: AccountHistory;
    };
    "api/admin/log": {
      asked: ListActs;
      reply: LoggedActs;
    };
    "api/players/{player}/races": {
      asked: ReadHistory;
      reply: History;
    };
    "api/clubs": {
      asked: ListClubs;
      reply: ClubList;
    };
    "api/invites/{invite}": {
      asked: ReadInvitation;
      reply: Invitation;
    };
    "api/clubs/{club}/calendar.ics": {
      asked: ReadCalendar;
      reply: unknown;
    };
    "api/races/{race}/{seat}/review": {
      asked: ReadReview;
      reply: Review;
    };
    "api/races/{race}/commentary": {
      asked: ReadCommentary;
      reply: Story;
    };
    "api/daily/{game}/deals/{deal}": {
      asked: ReadDealsDay;
      reply: DealsDay;
    };
    "api/deals/{number}": {
      asked: ReadDeal;
      reply: DealtCards;
    };
    "api/deals/{number}/hint": {
      asked: ReadWayOn;
      reply: WayOn;
    };
    "api/deals/{number}/dead-end": {
      asked: ReadDeadEnd;
      reply: DeadEnd;
    };
    "api/deals/{number}/par": {
      asked: ReadPar;
      reply: Par;
    };
    "api/clubs/{club}/leaderboard": {
      asked: ReadClubLeaderboard;
      reply: ClubLeaderboard;
    };
    "api/players/{player}": {
      asked: ReadPlayer;
      reply: PlayerPage;
    };
    "api/players/{player}/times/{game}": {
      asked: ReadTimes;
      reply: PlayerTimes;
    };
    "api/clubs/{club}": {
      asked: ReadClub;
      reply: ClubPage;
    };
    "api/clubs/{club}/seasons/{season}": {
      asked: ReadSeason;
      reply: Season;
    };
    "api/clubs/{club}/honours": {
      asked: ReadHonours;
      reply: Honours;
    };
    "api/clubs/{club}/results.csv": {
      asked: ReadClubResults;
      reply: unknown;
    };
    "api/clubs/{club}/results.xlsx": {
      asked: ReadClubWorkbook;
      reply: unknown;
    };
    "api/waiting": {
      asked: ReadWaiting;
      reply: WaitingList;
    };
    "api/push": {
      asked: ReadPushKey;
      reply: PushKey;
    };
    "api/admin": {
      asked: ReadOverview;
      reply: Overview;
    };
    "api/admin/flagged": {
      asked: ListFlagged;
      reply: FlaggedWins;
    };
    "api/admin/devices": {
      asked: ListDevices;
      reply: Devices;
    };
    "api/admin/backups": {
      asked: ListBackups;
      reply: BackupFolder;
    };
    "api/admin/backups/{name}": {
      asked: ReadBackup;
      reply: unknown;
    };
    "api/admin/results.csv": {
      asked: ExportResults;
      reply: unknown;
    };
    "api/admin/results.xlsx": {
      asked: ExportWorkbook;
      reply: unknown;
    };
    door: {
      asked: ReadDoor;
      reply: DoorState;
    };
    "POST door": {
      asked: EnterDoor;
      reply: DoorState;
    };
    "api/tournaments/{tournament}/tv-key": {
      asked: ReadTvKey;
      reply: TvKey;
    };
    "robots.txt": {
      asked: ReadRobots;
      reply: unknown;
    };
    "api/sign-ins": {
      asked: ReadSignIns;
      reply: SignIns;
    };
    session: {
      asked: ReadSession;
      reply: Remembered;
    };
    "POST session": {
      asked: KeepSession;
      reply: SessionKept;
    };
    "api/races/{race}": {
      asked: ReadReplay;
      reply: Replay;
    };
    "api/races/{race}/{seat}/record": {
      asked: ReadRecord;
      reply: unknown;
    };
    "api/rooms": {
      asked: ListRooms;
      reply: Listings;
    };
    "api/rooms/{code}": {
      asked: ReadRoom;
      reply: RoomSummary;
    };
    "api/rounds/{round}": {
      asked: ReadRound;
      reply: RoundPage;
    };
    "api/turns": {
      asked: ListTurns;
      reply: TurnList;
    };
    "api/server": {
      asked: ReadServer;
      reply: ServerInfo;
    };
    "api/openapi.json": {
      asked: ReadOpenApi;
      reply: unknown;
    };
    healthz: {
      asked: CheckAlive;
      reply: Health;
    };
    readyz: {
      asked: CheckReady;
      reply: Health;
    };
    metrics: {
      asked: ReadMetrics;
      reply: unknown;
    };
    "api/rounds/{round}/summary": {
      asked: ReadRoundSummary;
      reply: Summary;
    };
    "api/clubs/{club}/seasons/{season}/summary": {
      asked: ReadSeasonSummary;
      reply: Summary;
    };
    "api/rounds/{round}/reactions": {
      asked: ReadReactions;
      reply: ResultReactions;
    };
    "api/clubs/{club}/webhook": {
      asked: ReadWebhook;
      reply: WebhookStatus;
    };
    "api/tournaments/{tournament}": {
      asked: ReadBracket;
      reply: Bracket;
    };
    "api/tournaments/{tournament}/results.csv": {
      asked: ReadBracketCsv;
      reply: unknown;
    };
    "api/tournaments/{tournament}/results.xlsx": {
      asked: ReadBracketWorkbook;
      reply: unknown;
    };
    "api/tournaments": {
      asked: ListTournaments;
      reply: TournamentList;
    };
  };
  push:
    | Error
    | Avatars
    | Stuck
    | Commentary
    | ResultsChanged
    | WatchedBoard
    | OwnBoard
    | KeysChanged
    | RoomView
    | ChatLine
    | Waiting
    | Removed
    | TournamentNews;
  httpError: HttpError;
  reason:
    | "no_such_club"
    | "no_such_member"
    | "dead_invite"
    | "removed_from_club"
    | "place_moved"
    | "bad_member_move"
    | "played_before_move"
    | "no_longer_in_club"
    | "not_club_organiser"
    | "last_organiser"
    | "bad_club_name"
    | "unknown_zone"
    | "club_full"
    | "too_many_clubs"
    | "hints_are_off"
    | "not_that_day"
    | "bad_day"
    | "daily_is_solo"
    | "daily_is_unwatched"
    | "daily_is_fixed"
    | "not_a_deal_number"
    | "not_msgpack"
    | "bad_message"
    | "message_too_large"
    | "message_too_deep"
    | "bad_choice"
    | "bad_number"
    | "bad_parameter"
    | "hello_first"
    | "name_first"
    | "no_such_route"
    | "wrong_method"
    | "foreign_page"
    | "out_of_reach"
    | "took_too_long"
    | "not_ready"
    | "solver_stopped"
    | "server_fault"
    | "too_many_connections"
    | "too_many_reads"
    | "too_many_names"
    | "too_many_rooms"
    | "too_many_wrong_codes"
    | "too_many_chats"
    | "too_many_starts"
    | "too_many_replays"
    | "too_much_solving"
    | "no_such_leaderboard"
    | "which_deal"
    | "not_host"
    | "kicking_yourself"
    | "cannot_host"
    | "room_changed"
    | "not_stalled"
    | "race_under_way"
    | "rematch_first"
    | "nothing_to_rematch"
    | "not_owner"
    | "stale_claim"
    | "not_on_yourself"
    | "cannot_close"
    | "room_closed"
    | "unknown_player"
    | "ambiguous_player"
    | "unknown_race"
    | "did_not_play"
    | "backup_failed"
    | "out_of_step"
    | "too_many_moves"
    | "undo_is_off"
    | "cannot_finish"
    | "other_race"
    | "no_seat"
    | "race_over"
    | "race_not_started"
    | "game_over"
    | "unknown_push_service"
    | "bad_push_keys"
    | "too_many_devices"
    | "door_shut"
    | "wrong_passphrase"
    | "blank_passphrase"
    | "no_door"
    | "too_many_guesses"
    | "blank_name"
    | "long_name"
    | "already_named"
    | "unknown_token"
    | "unknown_recovery"
    | "wrong_sign_in_number"
    | "banned"
    | "no_such_player"
    | "no_such_race"
    | "no_such_seat"
    | "no_standard_notation"
    | "still_secret"
    | "no_such_room"
    | "room_full"
    | "too_many_spectators"
    | "room_worn_out"
    | "room_catching_up"
    | "join_first"
    | "enter_first"
    | "not_a_member"
    | "replaced"
    | "kicked"
    | "gone"
    | "watch_only_chat"
    | "not_a_reaction"
    | "empty_chat"
    | "no_such_round"
    | "round_closed"
    | "not_your_turn"
    | "sending_to_yourself"
    | "past_deadline"
    | "distant_deadline"
    | "round_is_sealed"
    | "too_many_open_rounds"
    | "season_full"
    | "round_is_solo"
    | "round_is_unwatched"
    | "round_is_fixed"
    | "unknown_language"
    | "no_result_yet"
    | "not_a_webhook"
    | "unknown_chat_site"
    | "no_telegram_chat"
    | "no_webhook"
    | "chat_unreachable"
    | "chat_refused"
    | "no_such_tournament"
    | "not_in_that_club"
    | "bad_tournament_name"
    | "bad_heat_size"
    | "bad_advance"
    | "tournament_is_sealed"
    | "bad_start_time"
    | "tournament_full"
    | "entries_closed"
    | "entry_removed"
    | "not_organiser"
    | "too_few_entrants"
    | "stage_under_way"
    | "no_stage_under_way"
    | "tournament_over"
    | "not_in_stage"
    | "only_those_out"
    | "heat_is_drawn"
    | "heat_is_fixed"
    | "raced_alone"
    | "already_won"
    | "nothing_to_undo"
    | "nothing_to_draw"
    | "not_onto_waste"
    | "would_stay"
    | "not_on_waste"
    | "not_face_up"
    | "only_top_card"
    | "out_of_order"
    | "whole_block"
    | "only_king"
    | "builds_in_suit"
    | "builds_in_colours"
    | "keeps_foundation"
    | "not_on_foundation"
    | "not_on_that_foundation"
    | "ace_needs_space"
    | "builds_up"
    | "stays_on_foundation"
    | "run_too_long"
    | "one_card_in_cell"
    | "no_empty_cell"
    | "not_in_cell"
    | "too_few_cards"
    | "no_such_place"
    | "not_a_move"
    | "no_such_game"
    | "empty_seed"
    | "deal_out_of_range";
}
/**
 * Those who follow the sender's avatar hear of it within a second or so.
 */
export interface ChooseAvatar {
  type: "choose_avatar";
  id: number;
  avatar: Avatar;
}
export interface Avatar {
  colour: "blue" | "coral" | "lime" | "mint" | "orange" | "pink" | "sky" | "violet";
  picture:
    | "bear"
    | "butterfly"
    | "cat"
    | "dog"
    | "fox"
    | "frog"
    | "ladybird"
    | "lion"
    | "mouse"
    | "mushroom"
    | "octopus"
    | "owl"
    | "panda"
    | "penguin"
    | "rabbit"
    | "rocket";
}
/**
 * Asks for `avatars` messages about these players too. A socket follows the latest 600 that it named.
 */
export interface FollowAvatars {
  type: "follow_avatars";
  id: number;
  /**
   * @maxItems 100
   */
  players: string[];
}
/**
 * The sender is its first organiser.
 */
export interface CreateClub {
  type: "create_club";
  id: number;
  name: string;
  /**
   * Such as `Europe/Berlin`.
   */
  timezone: string;
  game?: string;
  /**
   * When rounds open by themselves. Unless it is null, the first opens at once.
   */
  rhythm?: Rhythm | null;
}
/**
 * A time that comes round again, on the clocks of the club's zone.
 */
export interface Rhythm {
  /**
   * 0 is Monday. Null for every day.
   */
  weekday: number | null;
  hour: number;
  minute: number;
}
export interface ClubInvite {
  club: string;
  /**
   * Whoever has it can join, at `/join/INVITE`.
   */
  invite: string;
}
/**
 * Changes nothing for a member.
 */
export interface JoinClub {
  type: "join_club";
  id: number;
  /**
   * The invite, or a link that holds it.
   */
  invite: string;
}
export interface ClubId {
  club: string;
}
/**
 * Organisers only. What is left out stays as it is.
 */
export interface ConfigureClub {
  type: "configure_club";
  id: number;
  club: string;
  name?: string;
  timezone?: string;
  game?: string;
  /**
   * Of the rounds that open by themselves. Null is the game's default.
   */
  difficulty?: ("easy" | "hard" | "medium") | null;
  /**
   * When rounds open by themselves. Each is open until the next.
   */
  rhythm?: Rhythm | null;
  /**
   * When the club meets in its room.
   */
  night?: Rhythm | null;
}
/**
 * Organisers only.
 */
export interface SetRole {
  type: "set_role";
  id: number;
  club: string;
  player: string;
  role: "member" | "organiser";
}
/**
 * A member may remove themself, and an organiser anyone, who then needs a newer invite to come back.
 *
 * If the last organiser goes, the member of longest standing becomes one. If the last member goes, so does
 * the club.
 */
export interface RemoveMember {
  type: "remove_member";
  id: number;
  club: string;
  player: string;
}
/**
 * Organisers only. One member gets another's role and history in this club, and that other leaves it.
 */
export interface MoveMember {
  type: "move_member";
  id: number;
  club: string;
  /**
   * A member, or a former one.
   */
  player: string;
  /**
   * Not the sender.
   */
  to: string;
}
/**
 * Organisers only. A player has their history back, and their place if the move took that too.
 */
export interface UndoMemberMove {
  type: "undo_member_move";
  id: number;
  club: string;
  player: string;
}
/**
 * The sender takes the place and history, in each club, of another player who is the same person.
 */
export interface MergeDuplicate {
  type: "merge_duplicate";
  id: number;
  /**
   * That player's.
   */
  token: string;
}
/**
 * Organisers only. The old invite stops working.
 */
export interface ReplaceInvite {
  type: "replace_invite";
  id: number;
  club: string;
}
/**
 * Organisers only.
 */
export interface DeleteClub {
  type: "delete_club";
  id: number;
  club: string;
}
/**
 * Finds the club's room, or opens it. Then `join`.
 */
export interface OpenClubRoom {
  type: "club_room";
  id: number;
  club: string;
}
export interface RoomCode {
  code: string;
}
/**
 * The next move of a win, in a race with hints on.
 */
export interface Hint {
  type: "hint";
  id: number;
  race: string;
}
export interface Advice {
  verdict: "unknown" | "unwinnable" | "winnable";
  /**
   * Null unless `winnable`.
   */
  move: string | null;
  /**
   * It is for the board after this many moves.
   */
  moves: number;
  /**
   * Whether the deal could never be won, so that neither undo nor restart will help.
   */
  deal_unwinnable: boolean;
  /**
   * Null unless `winnable`.
   */
  reason: MoveReason | null;
}
/**
 * Why a move is advised.
 */
export interface MoveReason {
  /**
   * A draw is to `look` at the stock or to `reach` a card. See [the reasons](solver.md#hints).
   */
  kind:
    | "base"
    | "cell"
    | "free"
    | "home"
    | "king"
    | "look"
    | "prepare"
    | "reach"
    | "safe"
    | "space"
    | "stock"
    | "uncover"
    | "win";
  /**
   * For `reach`, `free` and `base`, the card that the move is for. The player has seen it.
   */
  card: string | null;
  /**
   * Whether the choice of move relies on a card that the player has not seen.
   */
  unseen: boolean;
}
/**
 * Asks for `commentary` on this room's races. It lasts until the next `join` or `watch`.
 */
export interface FollowCommentary {
  type: "follow_commentary";
  id: number;
}
/**
 * Starts today's attempt, or finds the one already made. Then `join`.
 */
export interface PlayDaily {
  type: "daily";
  id: number;
  game: string;
  /**
   * To go back to an attempt that was begun before midnight.
   */
  day?: string | null;
}
/**
 * An easy deal that is proved winnable, and that no race will be given. It needs no name.
 */
export interface DealRelaxed {
  type: "deal_relaxed";
  id: number;
  game: string;
}
export interface DealtCards {
  deal: string;
  /**
   * All 52 by slot.
   */
  cards: number[];
}
/**
 * Asks for `results` from now on.
 */
export interface FollowResults {
  type: "follow_results";
  id: number;
}
/**
 * The countdown starts when everyone is ready. After a finish this asks for the rematch.
 */
export interface Ready {
  type: "ready";
  id: number;
  ready?: boolean;
}
/**
 * Tells the room whether your connection is poor. It holds until your next `join`.
 */
export interface ReportLag {
  type: "report_lag";
  id: number;
  lagging: boolean;
}
/**
 * Any member, after the finish. Opens the lobby if nobody has.
 */
export interface Rematch {
  type: "rematch";
  id: number;
  race: string;
  ready?: boolean;
}
/**
 * Host. A change of game, deal or rules clears everyone's `ready`.
 */
export interface Configure {
  type: "configure";
  id: number;
  settings: SettingsChanges;
}
/**
 * Settings as a client gives them. Those left out stay as they are, and an unknown one is refused.
 */
export interface SettingsChanges {
  game?: string;
  seed?: string | number | null;
  difficulty?: "easy" | "hard" | "medium";
  undo?: boolean;
  hints?: boolean;
  time_limit?: number;
  grace?: number | null;
  countdown?: number;
  watching?: "delayed" | "live" | "progress";
  public?: boolean;
  first_to?: number | null;
}
/**
 * Host. Starts without waiting; whoever is offline and not ready sits out.
 */
export interface Start {
  type: "start";
  id: number;
}
/**
 * Host.
 */
export interface AddBot {
  type: "add_bot";
  id: number;
  speed: "fast" | "medium" | "slow";
}
/**
 * Host. Also removes a bot or a ghost. A kicked player cannot come back.
 */
export interface Kick {
  type: "kick";
  id: number;
  member: string;
}
/**
 * Host, when not playing. Ends a stalled race as its time limit would. See `last_move` in the race.
 */
export interface StopRace {
  type: "stop_race";
  id: number;
}
/**
 * Host. Hands the room over.
 */
export interface Promote {
  type: "promote";
  id: number;
  member: string;
}
/**
 * Makes the sender an owner, by the secret in the link that the server printed.
 */
export interface ClaimServer {
  type: "claim_server";
  id: number;
  secret: string;
}
/**
 * For owners: voids one player's result in a race, or everyone's.
 */
export interface VoidResult {
  type: "void_result";
  id: number;
  race: string;
  player?: string | null;
  undo?: boolean;
}
/**
 * For owners: bans a player, and excludes their results.
 */
export interface BanPlayer {
  type: "ban_player";
  id: number;
  player: string;
  undo?: boolean;
}
/**
 * For owners.
 */
export interface RenamePlayer {
  type: "rename_player";
  id: number;
  player: string;
  name: string;
}
/**
 * For owners: frees a player's name, by giving theirs a suffix.
 */
export interface ReleaseName {
  type: "release_name";
  id: number;
  player: string;
}
/**
 * For owners. It cannot be undone.
 */
export interface DeletePlayer {
  type: "delete_player";
  id: number;
  player: string;
}
/**
 * For owners.
 */
export interface MakeOwner {
  type: "make_owner";
  id: number;
  player: string;
  undo?: boolean;
}
/**
 * For owners: helps a player who has lost their identity.
 */
export interface LinkBack {
  type: "link_back";
  id: number;
  player: string;
}
export interface WayBack {
  /**
   * Works once, within a day, as `hello`'s `recovery`.
   */
  recovery: string;
}
/**
 * For owners: ends the room's race, and puts everyone out for good.
 */
export interface CloseRoom {
  type: "close_room";
  id: number;
  room: string;
}
/**
 * For owners: has every board and rating worked out again.
 */
export interface RebuildBoards {
  type: "rebuild_boards";
  id: number;
}
/**
 * For owners: shuts out a device, and the invitations made on it.
 */
export interface RevokeDevice {
  type: "revoke_device";
  id: number;
  device: string;
}
/**
 * For owners: shuts out every device but the sender's, and every invitation.
 */
export interface ChangePassphrase {
  type: "change_passphrase";
  id: number;
  passphrase: string;
}
/**
 * For owners: answers once a backup has been made and read back.
 */
export interface BackUp {
  type: "back_up";
  id: number;
}
/**
 * Answered by an ack in place of `ok`, once it is stored.
 */
export interface Move {
  type: "move";
  id: number;
  race: string;
  /**
   * The number of moves on the board, plus one. Undo and restart are moves, so it only rises.
   */
  seq: number;
  move: string;
  /**
   * The `id` of the move before, or 0 if you do not know it.
   */
  after?: number;
}
/**
 * Plays out a game that draws and foundation moves alone can win. A `board` and an ack answer it.
 */
export interface Finish {
  type: "finish";
  id: number;
  race: string;
  seq: number;
  after?: number;
}
/**
 * Gives up a race.
 */
export interface Resign {
  type: "resign";
  id: number;
  /**
   * The latest, if left out.
   */
  race?: string | null;
}
/**
 * Takes a piece of news off the sender's list, on every device.
 */
export interface Dismiss {
  type: "dismiss";
  id: number;
  key: string;
}
/**
 * Has the sender's notices pushed to a device. All but `site` comes from its PushSubscription.
 */
export interface SubscribePush {
  type: "subscribe_push";
  id: number;
  endpoint: string;
  p256dh: string;
  auth: string;
  /**
   * The page's host name, by which the push service is told who is sending.
   */
  site: string;
  /**
   * A player whose notices went to this same endpoint until now, as on a shared tablet. They stop.
   */
  previous_player?: string | null;
}
/**
 * Stops the pushes to one of the sender's devices.
 */
export interface UnsubscribePush {
  type: "unsubscribe_push";
  id: number;
  endpoint: string;
}
/**
 * Comes first. With no field you are a nameless spectator, and may say hello again.
 */
export interface Hello {
  type: "hello";
  id: number;
  /**
   * To become a new player.
   */
  name?: string | null;
  /**
   * To return as one.
   */
  token?: string | null;
  /**
   * To become the owner of a recovery code.
   */
  recovery?: string | null;
  bot?: boolean;
  /**
   * Random and secret. With the same `name` within 10 minutes, it gives the same player again.
   * With the same one-time `recovery`, it lets that code be sent again.
   */
  once?: string | null;
}
export interface Welcome {
  player: Player | null;
  /**
   * New after `name` or `recovery`; otherwise null.
   */
  token: string | null;
  /**
   * New after `name`, or after a one-time code from an owner; otherwise null.
   */
  recovery: string | null;
  now: number;
  /**
   * Changes when the browser client does.
   */
  build: string;
  /**
   * Whether this is the only node, so that a socket in another bucket would gain nothing.
   */
  alone: boolean;
}
export interface Player {
  id: string;
  name: string;
}
/**
 * Rooms show the name a moment later.
 */
export interface Rename {
  type: "rename";
  id: number;
  name: string;
}
export interface Renamed {
  player: Player;
}
/**
 * The old code stops working.
 */
export interface NewRecovery {
  type: "new_recovery";
  id: number;
}
export interface Recovery {
  recovery: string;
}
/**
 * Whether a code is still yours. Another device may have replaced it.
 */
export interface CheckRecovery {
  type: "check_recovery";
  id: number;
  recovery: string;
}
export interface RecoveryChecked {
  works: boolean;
}
/**
 * Asks to become the player with this name, which one of their devices must approve within 10 minutes.
 */
export interface AskSignIn {
  type: "ask_sign_in";
  id: number;
  name: string;
}
export interface SignInAsked {
  name: string;
  /**
   * It works once the request has been approved. Until then `/session` gives no player for it.
   */
  token: string;
  /**
   * Six digits, to show on this device and type on the other.
   */
  number: string;
  expires: number;
}
/**
 * Lets the device that shows this number play as the sender.
 */
export interface ApproveSignIn {
  type: "approve_sign_in";
  id: number;
  number: string;
}
/**
 * Opens a room. Then `join`.
 */
export interface Create {
  type: "create";
  id: number;
  settings?: SettingsChanges;
  /**
   * It sets the game and the deal.
   */
  ghost?: Ghost | null;
  /**
   * Random. Sent again within 10 minutes, it gives the same room.
   */
  once?: string | null;
}
/**
 * A seat in a finished race.
 */
export interface Ghost {
  race: string;
  seat: number;
}
/**
 * What a room would make of a seed.
 */
export interface Appraise {
  type: "appraise";
  id: number;
  game: string;
  seed: string;
}
/**
 * What the solver made of a typed seed.
 */
export interface Appraisal {
  deal: string;
  verdict: "unknown" | "unwinnable" | "winnable";
  /**
   * The next winnable number, or null if this one is.
   */
  next: string | null;
}
/**
 * Takes a place in a room, or the same one again.
 */
export interface Join {
  type: "join";
  id: number;
  /**
   * A code in any case, or a link.
   */
  room: string;
  /**
   * Random, and lasts as long as a page does.
   */
  tab?: string | null;
  /**
   * Set by a client that reconnects by itself.
   */
  resume?: boolean;
  have?: Have | null;
}
/**
 * The boards that a client holds already.
 */
export interface Have {
  race: string;
  /**
   * Each is a seat, a count of moves, and the CRC-32 of those moves joined by spaces.
   */
  boards: [number, number, number][];
}
export interface Joined {
  code: string;
  /**
   * The watch-only key.
   */
  key: string;
}
/**
 * Enters a room as a spectator, by its code or by its watch-only key.
 */
export interface Watch {
  type: "watch";
  id: number;
  room?: string | null;
  key?: string | null;
  have?: Have | null;
}
export interface Admitted {
  /**
   * Null for those who came by the key.
   */
  code: string | null;
  key: string;
}
/**
 * Answers once you have been told of every change to the room stored before it.
 */
export interface Sync {
  type: "sync";
  id: number;
}
/**
 * Gives up the place, and resigns a race under way. Closing the socket does neither.
 */
export interface Leave {
  type: "leave";
  id: number;
}
/**
 * Needs a name, and the room's code.
 */
export interface Chat {
  type: "chat";
  id: number;
  text: string;
  /**
   * If true, `text` is one of 👏 🔥 😂 😱 😭 🤞.
   */
  reaction?: boolean;
}
/**
 * Organisers only.
 */
export interface OpenRound {
  type: "open_round";
  id: number;
  club: string;
  /**
   * The deadline for beginning an attempt, in milliseconds since 1970.
   */
  closes: number;
  /**
   * There can be no `seed`, and `grace`, `watching` and `public` have no effect.
   */
  settings?: SettingsChanges;
}
export interface RoundId {
  round: string;
}
/**
 * Opens a round for two, for a week. The sender plays first, and then it is the friend's turn.
 */
export interface SendRound {
  type: "send_round";
  id: number;
  /**
   * A player's id. Without one, the friend is whoever first attempts the round.
   */
  friend?: string | null;
  settings?: SettingsChanges;
}
/**
 * Starts the sender's attempt at a round, or finds the one already made. Then `join`.
 */
export interface Attempt {
  type: "attempt";
  id: number;
  round: string;
}
/**
 * For the clock, and to notice a dead connection. It overtakes other requests.
 */
export interface Ping {
  type: "ping";
  id: number;
}
export interface Pong {
  now: number;
}
/**
 * Sets the sender's one reaction to a player's finished attempt at a round.
 */
export interface ReactToResult {
  type: "react_to_result";
  id: number;
  round: string;
  player: string;
  /**
   * One of those that a room has. Null takes the reaction back.
   */
  emoji: string | null;
}
/**
 * Organisers only. Connects the club's group chat, in place of any other.
 */
export interface SetWebhook {
  type: "set_webhook";
  id: number;
  club: string;
  /**
   * Null disconnects the chat. Leave it out to change only the language.
   */
  address?: string | null;
  language?: string;
  /**
   * The address of the home page, for links. A server with a `--public-url` uses that.
   */
  site?: string | null;
}
/**
 * Organisers only. Posts a test message, and is refused if the chat does not take it.
 */
export interface CheckWebhook {
  type: "test_webhook";
  id: number;
  club: string;
}
/**
 * Opens a tournament for entries. The sender organises it, and races only if they enter too.
 */
export interface CreateTournament {
  type: "create_tournament";
  id: number;
  name: string;
  /**
   * For every heat. The countdown is 10 seconds unless set, and there can be no seed.
   */
  settings?: SettingsChanges;
  /**
   * The most racers in a heat.
   */
  heat_size?: number;
  /**
   * How many go through from each heat.
   */
  advance?: number;
  /**
   * Keeps it to the members of one of the sender's clubs.
   */
  club?: string | null;
  /**
   * A time at which the first stage starts by itself.
   */
  starts?: number | null;
  /**
   * Seconds after a stage at which the next starts by itself.
   */
  pause?: number;
  /**
   * Seconds that a heat waits for a racer who has not come.
   */
  patience?: number;
  /**
   * Shows the final's cards to every spectator, at the risk that a finalist looks.
   */
  open_final?: boolean;
}
export interface TournamentId {
  tournament: string;
}
/**
 * Entering twice is the same as once.
 */
export interface EnterTournament {
  type: "enter_tournament";
  id: number;
  tournament: string;
}
/**
 * Takes an entry back, before the first stage.
 */
export interface Withdraw {
  type: "withdraw";
  id: number;
  tournament: string;
  /**
   * The organiser may name someone else, who then cannot enter again.
   */
  player?: string | null;
}
/**
 * Draws the next stage, and starts all its heats.
 */
export interface StartStage {
  type: "start_stage";
  id: number;
  tournament: string;
}
/**
 * Has the next stage start by itself no sooner than five minutes from now.
 */
export interface PutOffStage {
  type: "put_off_stage";
  id: number;
  tournament: string;
}
/**
 * The sender's room in the stage under way. Then `join`.
 */
export interface FindHeat {
  type: "heat";
  id: number;
  tournament: string;
}
/**
 * For someone who is out: a room in which to race this stage's deal alone, unranked. Then `join`.
 */
export interface RaceAlong {
  type: "race_along";
  id: number;
  tournament: string;
}
/**
 * Organiser. Ends each stalled heat as its time limit would, unless the sender is playing in it.
 */
export interface StopHeats {
  type: "stop_heats";
  id: number;
  tournament: string;
}
/**
 * Asks for `tournament` messages, in place of those of any tournament followed before.
 */
export interface FollowTournament {
  type: "follow_tournament";
  id: number;
  tournament: string;
  /**
   * Goes on following the others too, up to the latest 10 in all.
   */
  keep?: boolean;
}
/**
 * A day's deal and its board.
 */
export interface ReadDaily {
  page?: number;
  size?: number;
  game: string;
  /**
   * Such as `2026-12-25`. Today, if left out.
   */
  day?: string | null;
  player?: string | null;
}
export interface DailyPage {
  page: number;
  size: number;
  total: number;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  board: "daily" | "deal" | "fastest" | "moves" | "par" | "rating" | "wins";
  entries: TimeEntry[];
  me: TimeEntry | null;
  day: string;
  today: string;
  /**
   * The zone at whose midnight that day ends.
   */
  timezone: string;
  now: number;
  /**
   * When the next day's deal begins.
   */
  ends: number;
  /**
   * When the deal stops being secret.
   */
  opens: number;
  /**
   * Null until then, and on a day when nobody played, as is `salt`.
   */
  deal: string | null;
  salt: string | null;
  /**
   * Whether `player` has begun that day's attempt.
   */
  started: boolean;
  /**
   * That attempt, once it has ended.
   */
  attempt: PastRace | null;
  /**
   * Yesterday, while `player` is still in that day's attempt.
   */
  overnight: string | null;
  /**
   * The 50 who got furthest without winning.
   */
  unfinished: Unfinished[];
  unfinished_total: number;
  /**
   * Days in a row on which `player` has played, won or not, up to today or yesterday.
   */
  streak: number;
  best_streak: number;
  /**
   * The days that `player` has played in the month of `day`.
   */
  month: DayPlayed[];
}
export interface TimeEntry {
  kind: "time";
  /**
   * Exact ties share one.
   */
  rank: number;
  player: string;
  name: string;
  /**
   * On `me`: the page that it is on.
   */
  page?: number;
  ms: number;
  /**
   * When the race ended.
   */
  at: number;
  /**
   * Null unless the deal was sealed.
   */
  difficulty: ("easy" | "hard" | "medium") | null;
  undo: boolean;
  /**
   * Null while the deal is secret, as are `finish_moves`, `race` and `seat`.
   */
  moves: number | null;
  /**
   * How many of `moves` were made by the automatic finish.
   */
  finish_moves: number | null;
  race: string | null;
  seat: number | null;
}
/**
 * One player's part in a race.
 */
export interface PastRace {
  /**
   * Null while the deal is secret, as are `seat`, `deal`, `moves` and `finish_moves`.
   */
  race: string | null;
  seat: number | null;
  deal: string | null;
  moves: number | null;
  finish_moves: number | null;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  /**
   * A round's id is empty until it has closed.
   */
  occasion: OpenRoom | DailyAttempt | ClubRoom | RoundAttempt | WholeRound | TournamentHeat | RacingAlong;
  origin: "daily" | "ghost" | "numbered" | "sealed";
  settings: Settings;
  /**
   * When it ended.
   */
  at: number;
  status: "lost" | "racing" | "resigned" | "unfinished" | "won";
  removed: boolean;
  place: number;
  best: number;
  best_progress: number | null;
  ms: number;
  /**
   * Whether it counts on the main boards.
   */
  ranked: boolean;
  /**
   * Whether an owner has voided it.
   */
  void: boolean;
  /**
   * Whether the server's clock went wrong in the race, so that `ms` does not rank.
   */
  mistimed: boolean;
  /**
   * Those in the same room, among whom `place` is counted.
   */
  rivals: PastRival[];
  /**
   * Set for an attempt at a round.
   */
  round: PlayedRound | null;
}
/**
 * A room that anyone with its code may enter.
 */
export interface OpenRoom {
  kind: "open";
  /**
   * Limits it to one club or private tournament, as when a ghost from there is challenged.
   */
  circle: string | null;
}
/**
 * One player's attempt at a daily deal.
 */
export interface DailyAttempt {
  kind: "daily";
  day: string;
  /**
   * When that day ends.
   */
  ends: number;
}
/**
 * A club's room.
 */
export interface ClubRoom {
  kind: "club";
  club: string;
}
/**
 * One player's attempt at a round.
 */
export interface RoundAttempt {
  kind: "round";
  round: string;
  /**
   * Null between two friends.
   */
  club: string | null;
  /**
   * The friend who sent the round, and has played it.
   */
  rival: string | null;
}
/**
 * Every attempt at a round that has closed, put together as one race to watch. It has no result.
 */
export interface WholeRound {
  kind: "whole_round";
  round: string;
  club: string | null;
}
/**
 * One room of a tournament's stage.
 */
export interface TournamentHeat {
  kind: "heat";
  tournament: string;
  stage: number;
  /**
   * Null for the final.
   */
  heat: number | null;
  circle: string | null;
  /**
   * Whether every spectator may see the cards.
   */
  open: boolean;
}
/**
 * A stage's deal, raced alone and unranked by someone who is out of the tournament.
 */
export interface RacingAlong {
  kind: "along";
  tournament: string;
  stage: number;
  circle: string | null;
}
/**
 * The rules of a race. They are stored in full, so a changed default never rewrites an old race.
 */
export interface Settings {
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  /**
   * A deal number or a phrase; null for a sealed deal. A rematch resets it, except against a ghost.
   */
  seed: string | null;
  /**
   * For sealed deals.
   */
  difficulty: "easy" | "hard" | "medium";
  /**
   * False also forbids restart.
   */
  undo: boolean;
  /**
   * A race with hints on never ranks.
   */
  hints: boolean;
  /**
   * Seconds.
   */
  time_limit: number;
  /**
   * Seconds that the others get after the first win; null for the whole time limit.
   */
  grace: number | null;
  /**
   * Seconds.
   */
  countdown: number;
  /**
   * What spectators get: boards at once, boards 30 s late, or totals only.
   *
   * The default is `delayed` in a ranked race of a game with hidden cards, and otherwise `live`.
   */
  watching: "delayed" | "live" | "progress";
  /**
   * Listed on the home page.
   */
  public: boolean;
  /**
   * How many wins take a match; null for single races.
   */
  first_to: number | null;
  /**
   * True if the host chose `live` in place of the default `delayed`. The race then does not rank.
   */
  live_chosen?: boolean;
}
export interface PastRival {
  /**
   * Null if there is no page to link to.
   */
  player: string | null;
  name: string;
  kind: "bot" | "ghost" | "person";
  place: number;
}
/**
 * How an attempt stands among all those at its round, which may have been made after it.
 */
export interface PlayedRound {
  /**
   * Null between two friends.
   */
  club_name: string | null;
  /**
   * Null if the attempt does not count, or if no other does.
   */
  place: number | null;
  /**
   * The other of two friends, once they have played.
   */
  friend: PastRival | null;
}
export interface Unfinished {
  player: string;
  name: string;
  /**
   * The most cards that they had home.
   */
  best: number;
  /**
   * What orders the list. Null on a day from before release 1.2, which is ordered by `best`.
   */
  best_progress: number | null;
}
export interface DayPlayed {
  day: string;
  won: boolean;
}
/**
 * A leaderboard. A parameter that does not apply to it is ignored.
 */
export interface ReadLeaderboard {
  page?: number;
  size?: number;
  game: string;
  /**
   * `moves` needs a `deal`.
   */
  board?: "fastest" | "moves" | "par" | "rating" | "wins";
  /**
   * For `fastest` and `wins`. A week starts on Monday.
   */
  period?: "all" | "day" | "week";
  /**
   * For `fastest`. All together, if left out.
   */
  difficulty?: ("easy" | "hard" | "medium") | null;
  /**
   * For `fastest`, `par` and one deal: only races in which undo was forbidden.
   */
  undo?: "off" | null;
  /**
   * A deal number: the fastest wins on that deal, or with `board=moves` the shortest.
   */
  deal?: string | null;
  /**
   * Whose entry to give as `me`.
   */
  player?: string | null;
}
export interface LeaderboardPage {
  page: number;
  size: number;
  total: number;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  board: "daily" | "deal" | "fastest" | "moves" | "par" | "rating" | "wins";
  entries: (TimeEntry | MovesEntry | WinsEntry | RatingEntry)[];
  me: (TimeEntry | MovesEntry | WinsEntry | RatingEntry) | null;
}
export interface MovesEntry {
  kind: "moves";
  /**
   * Exact ties share one.
   */
  rank: number;
  player: string;
  name: string;
  /**
   * On `me`: the page that it is on.
   */
  page?: number;
  ms: number;
  /**
   * When the race ended.
   */
  at: number;
  /**
   * Null unless the deal was sealed.
   */
  difficulty: ("easy" | "hard" | "medium") | null;
  undo: boolean;
  /**
   * Null while the deal is secret, as are `finish_moves`, `race` and `seat`.
   */
  moves: number | null;
  /**
   * How many of `moves` were made by the automatic finish.
   */
  finish_moves: number | null;
  race: string | null;
  seat: number | null;
  /**
   * On the `par` board: `moves` less the deal's par.
   */
  over_par: number | null;
}
export interface WinsEntry {
  kind: "wins";
  /**
   * Exact ties share one.
   */
  rank: number;
  player: string;
  name: string;
  /**
   * On `me`: the page that it is on.
   */
  page?: number;
  wins: number;
}
export interface RatingEntry {
  kind: "rating";
  /**
   * Exact ties share one.
   */
  rank: number;
  player: string;
  name: string;
  /**
   * On `me`: the page that it is on.
   */
  page?: number;
  rating: number;
  /**
   * Rated ones.
   */
  races: number;
  provisional: boolean;
}
/**
 * The players with `text` in their name, or as their id.
 */
export interface FindPlayers {
  page?: number;
  size?: number;
  text?: string;
}
export interface Accounts {
  players: Account[];
  page: number;
  size: number;
  total: number;
}
export interface Account {
  id: string;
  name: string;
  bot: boolean;
  banned: boolean;
  owner: boolean;
}
/**
 * A player, banned or not, and their races.
 */
export interface ReadAccount {
  page?: number;
  size?: number;
  player: string;
}
export interface AccountHistory {
  player: Account;
  races: PlayedRace[];
  page: number;
  size: number;
  total: number;
}
export interface PlayedRace {
  race: string;
  at: number;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  player: Player;
  status: "lost" | "racing" | "resigned" | "unfinished" | "won";
  ms: number;
  commands: number;
  void: boolean;
}
/**
 * What owners and the command have done, newest first.
 */
export interface ListActs {
  page?: number;
  size?: number;
}
export interface LoggedActs {
  acts: LoggedAct[];
  page: number;
  size: number;
  total: number;
}
export interface LoggedAct {
  at: number;
  kind:
    | "back_up"
    | "ban"
    | "close"
    | "delete"
    | "download"
    | "link"
    | "owner"
    | "passphrase"
    | "rebuild"
    | "release"
    | "rename"
    | "revoke"
    | "unban"
    | "unowner"
    | "unvoid"
    | "void";
  /**
   * Null for `samedeal admin`.
   */
  by: Player | null;
  player: Player | null;
  /**
   * A race, a room, a device or a file.
   */
  subject: string | null;
}
/**
 * A player's races, ranked or not, newest first.
 */
export interface ReadHistory {
  page?: number;
  size?: number;
  player: string;
}
export interface History {
  page: number;
  size: number;
  total: number;
  races: PastRace[];
}
/**
 * The viewer's clubs.
 */
export interface ListClubs {}
export interface ClubList {
  clubs: ClubLine[];
}
export interface ClubLine {
  id: string;
  name: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  members: number;
}
/**
 * What an invite leads to.
 */
export interface ReadInvitation {
  invite: string;
}
export interface Invitation {
  name: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  members: number;
  /**
   * Null unless the viewer is a member already.
   */
  club: string | null;
}
/**
 * The club's nights, for a member or for a calendar app that has a member's `key`.
 */
export interface ReadCalendar {
  club: string;
  key?: string | null;
}
/**
 * Judges the moves that stood: a mistake that was undone lost nothing.
 *
 * The first request can take some seconds, and counts against the limit on solver work.
 */
export interface ReadReview {
  race: string;
  seat: number;
}
/**
 * Fields that do not apply are null.
 */
export interface Review {
  /**
   * A move that lost the game is a `mistake` if another was clearly better on what the player had seen.
   *
   * Otherwise it was `unlucky`, or `unknown` with a `number` if the solver could not judge it. `winnable` is
   * about where the game stopped, and `unwinnable` about the deal.
   */
  verdict: "mistake" | "unknown" | "unlucky" | "unwinnable" | "winnable" | "won";
  /**
   * The losing move is `steps[number - 1]`.
   */
  number: number | null;
  /**
   * The move that turned a winnable game into a lost one.
   */
  played: string | null;
  /**
   * For a mistake, the first move of `line`.
   */
  better: string | null;
  /**
   * A win from before the losing move, or from where the game stopped.
   */
  line: string[] | null;
  /**
   * From 0 to 100: how often the losing move keeps the win.
   *
   * It is a share of the arrangements of the unseen cards in which the game could still be won.
   */
  chance: number | null;
  /**
   * Why `better` is better.
   */
  reason: MoveReason | null;
}
/**
 * The whole story of a finished race.
 *
 * The first request can take some seconds, and counts against the limit on solver work.
 */
export interface ReadCommentary {
  race: string;
}
export interface Story {
  /**
   * For a board, take the last of its seat's that is not about a later move.
   */
  outlooks: Outlook[];
  moments: Moment[];
  chart: Sample[];
}
/**
 * What the solver made of one board. It may be `unknown`, but is never false.
 */
export interface Outlook {
  seat: number;
  /**
   * It is about the board after this many moves.
   */
  moves: number;
  /**
   * When that move was made.
   */
  ms: number;
  verdict: "unknown" | "unwinnable" | "winnable";
  /**
   * If `winnable`, the length of a short win from there.
   */
  left: number | null;
  /**
   * If the move that led to this board lost the game.
   */
  blame: Blame | null;
}
/**
 * Whether the move that lost a game was a mistake or bad luck. A `Review` gives the same answer.
 */
export interface Blame {
  verdict: "mistake" | "unlucky";
  /**
   * As in a `Review`.
   */
  chance: number;
  /**
   * For a mistake, a better move of a card that the racer had seen, or else a draw.
   */
  better: string | null;
}
/**
 * A line of the ticker.
 */
export interface Moment {
  ms: number;
  seat: number;
  /**
   * After a `slip` the game cannot be won, until a `recovery` or a `restart`. `lost` is out of moves.
   */
  kind: "lead" | "lost" | "recovery" | "resigned" | "restart" | "slip" | "won";
  /**
   * For a slip: the number of the move that lost the game, if the solver could tell.
   */
  number: number | null;
  move: string | null;
  /**
   * For a slip that has a `number`. Only the first few of each racer are judged.
   */
  blame: Blame | null;
}
export interface Sample {
  ms: number;
  /**
   * By seat.
   */
  progress: number[];
}
/**
 * The day on which a deal was the daily one.
 */
export interface ReadDealsDay {
  game: string;
  deal: string;
}
export interface DealsDay {
  /**
   * Null if it never was the daily deal, and while that is a secret.
   */
  day: string | null;
}
/**
 * The cards of a deal, for viewing a pasted record.
 */
export interface ReadDeal {
  number: string;
  game?: string;
}
/**
 * What the solver makes of a deal after some moves. It counts against the limit on solver work.
 *
 * It takes the deal's number and never its cards, so it is of no use on a deal that is still secret.
 */
export interface ReadWayOn {
  number: string;
  game: string;
  /**
   * With spaces between them.
   */
  moves?: string;
  /**
   * Cards that the player has seen besides those that `moves` show, such as `AS TD`.
   */
  seen?: string;
}
export interface WayOn {
  verdict: "unknown" | "unwinnable" | "winnable";
  /**
   * A win from there. Empty unless `winnable`.
   */
  line: string[];
  /**
   * Whether the deal could never be won, so that neither undo nor restart will help.
   */
  deal_unwinnable: boolean;
  /**
   * One for each move of `line`.
   */
  reasons: MoveReason[];
}
/**
 * Whether a deal is proved out of moves after some moves. It counts against the limit on solver work.
 */
export interface ReadDeadEnd {
  number: string;
  game: string;
  /**
   * With spaces between them.
   */
  moves?: string;
}
export interface DeadEnd {
  out_of_moves: boolean;
  /**
   * If out of moves, how many undos lead to the last position that can be won. Null if the deal cannot.
   */
  undos: number | null;
}
/**
 * A deal's par. The first request can take a second, and counts against the limit on solver work.
 */
export interface ReadPar {
  number: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
}
export interface Par {
  /**
   * The moves of the solver's short win, with its draws and its finish. Null if it found none.
   */
  par: number | null;
}
/**
 * For a club's members: their totals over the club's games on sealed deals without hints.
 */
export interface ReadClubLeaderboard {
  club: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  board?: "fastest" | "recent" | "solved" | "streak";
}
export interface ClubLeaderboard {
  entries: ClubEntry[];
}
export interface ClubEntry {
  played: number;
  solved: number;
  /**
   * How many of the latest games were solved in a row.
   */
  solved_streak: number;
  best_ms: number | null;
  /**
   * The median of the last 10 solved games.
   */
  recent_ms: number | null;
  /**
   * Exact ties share one.
   */
  rank: number;
  player: string;
  name: string;
}
/**
 * A player's figures. A banned or deleted player has none.
 */
export interface ReadPlayer {
  player: string;
}
export interface PlayerPage {
  id: string;
  name: string;
  bot: boolean;
  /**
   * By game, for those that the player has played.
   */
  games: {
    [k: string]: CareerView;
  };
  /**
   * Over all those games together, most meetings first.
   */
  head_to_head: Rivalry[];
}
/**
 * The fields up to `head_to_head` cover every timed game that the viewer may know of.
 */
export interface CareerView {
  played: number;
  solved: number;
  /**
   * How many of the latest games were solved in a row.
   */
  solved_streak: number;
  best_ms: number | null;
  /**
   * The median of the last 10 solved games.
   */
  recent_ms: number | null;
  longest_solved_streak: number;
  /**
   * Up to 50, most meetings first.
   */
  head_to_head: Rivalry[];
  /**
   * Ranked races. The fields below cover only those.
   */
  races: number;
  /**
   * Deals solved.
   */
  wins: number;
  /**
   * Deals solved in a row.
   */
  streak: number;
  best_streak: number;
  /**
   * On the all-time `fastest` board.
   */
  best: TimeEntry | null;
  rating: RatingEntry | null;
  /**
   * The time and the rating after each of the last 100 rated races, oldest first.
   */
  chart: [number, number][];
  /**
   * Up to 50, most races first. Rounds between two friends count here too.
   */
  rivals: Rivalry[];
}
/**
 * How often a player finished ahead of, behind and level with a rival.
 */
export interface Rivalry {
  player: string;
  name: string;
  ahead: number;
  behind: number;
  level: number;
}
/**
 * A player's times in one game.
 */
export interface ReadTimes {
  player: string;
  game: string;
  /**
   * `all` is every timed game that the viewer may know of.
   */
  of?: "all" | "ranked";
}
export interface PlayerTimes {
  /**
   * From easy to hard, for each difficulty that has a solved game.
   */
  times: Times[];
}
/**
 * A player's solved games at one difficulty.
 */
export interface Times {
  difficulty: "easy" | "hard" | "medium";
  wins: number;
  best: WinningTime;
  /**
   * The last 50, oldest first.
   */
  recent: WinningTime[];
  /**
   * The median of the last 10.
   */
  recent_ms: number;
}
export interface WinningTime {
  ms: number;
  /**
   * When the race ended.
   */
  at: number;
  /**
   * Empty while the deal is secret, which a ranked race's never is.
   */
  race: string;
  seat: number;
}
/**
 * A club, for its members.
 */
export interface ReadClub {
  club: string;
}
/**
 * With the present season, of which `latest` has five rounds and `chart` is empty.
 */
export interface ClubPage {
  /**
   * A month of the club's zone, such as `2026-12`. A round belongs to the one in which it closed.
   */
  season: string;
  /**
   * Without those that nobody played.
   */
  rounds: number;
  /**
   * How many of each member's rounds count.
   */
  counted: number;
  table: TableRow[];
  /**
   * Those that end in this season, and the present one, newest first.
   */
  weeks: WeekTitle[];
  /**
   * Null until the season is over.
   */
  champions: Champions | null;
  /**
   * The last 31 rounds, newest first.
   */
  latest: PastRound[];
  /**
   * For the table's first eight, by player: their points after each round, or after 62 evenly spaced.
   */
  chart: {
    [k: string]: number[];
  };
  id: string;
  name: string;
  timezone: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  /**
   * Of the rounds that open by themselves.
   */
  difficulty: "easy" | "hard" | "medium";
  now: number;
  invite: string;
  /**
   * The viewer's own.
   */
  calendar_key: string;
  /**
   * By how long they have been one.
   */
  members: ClubMember[];
  /**
   * For organisers only: the last 20 who left or were removed, and whose history can still be moved.
   */
  former: Person[];
  /**
   * Soonest deadline first.
   */
  open: RoundPage[];
  /**
   * The latest that has closed in this season.
   */
  last: RoundPage | null;
  /**
   * Last month's, during the first week of this one.
   */
  last_season: Champions | null;
  rhythm: Rhythm | null;
  next_round: number | null;
  night: Rhythm | null;
  /**
   * The one under way, if there is one.
   */
  next_night: number | null;
  in_room: Person[];
  /**
   * Every race of two or more people in the club's room.
   */
  live: LiveRow[];
  /**
   * The last twelve that had a round, newest first.
   */
  seasons: string[];
}
export interface TableRow {
  player: string;
  name: string;
  /**
   * Equal points share one. It means nothing for someone who has not played.
   */
  rank: number;
  /**
   * From their best three quarters of the season's rounds.
   */
  points: number;
  played: number;
  /**
   * Of those played, how many they did not solve.
   */
  unfinished: number;
  honours: HonourCounts;
  /**
   * The weeks in a row in which they have played.
   */
  streak: number;
  /**
   * The places gained in the latest round, or lost if negative. 0 for someone who had not played before.
   */
  climbed: number;
  /**
   * The season's last five rounds, oldest first. Both winners of a round have `won`.
   */
  recent: ("missed" | "solved" | "unsolved" | "won")[];
}
/**
 * How many times a member has earned each honour in a season.
 */
export interface HonourCounts {
  fastest: number;
  against_usual: number;
  personal_best: number;
  streak: number;
  week: number;
}
/**
 * Goes to the one round of a week that was played best against the player's usual time.
 */
export interface WeekTitle {
  /**
   * Such as `2026-12-07`.
   */
  monday: string;
  /**
   * Until it is, `winners` are only in the lead.
   */
  over: boolean;
  winners: Person[];
  ms: number;
  usual_ms: number;
}
export interface Person {
  player: string;
  name: string;
}
export interface Champions {
  season: string;
  /**
   * Those with the most points.
   */
  champions: Person[];
  /**
   * Those who won the most rounds against their usual time.
   */
  against_usual: Person[];
  /**
   * The second title of a season that ended before release 1.2.
   */
  by_handicap: Person[];
}
export interface PastRound {
  id: string;
  closed: number;
  played: number;
  /**
   * The names of those who came first.
   */
  winners: string[];
  /**
   * The names of those who did best against their usual time.
   */
  against_usual: string[];
}
export interface ClubMember {
  player: string;
  name: string;
  organiser: boolean;
  /**
   * The players whose history in the club has moved to this one.
   */
  earlier: Person[];
}
export interface RoundPage {
  id: string;
  /**
   * Null between two friends, as is `club_name`.
   */
  club: string | null;
  club_name: string | null;
  /**
   * Who sent a round to a friend.
   */
  sender: Person | null;
  settings: Settings;
  now: number;
  opened: number;
  closes: number;
  closed: boolean;
  /**
   * Null until it has closed, as is `salt`.
   */
  deal: string | null;
  salt: string | null;
  /**
   * Every attempt as one race. Null until it has closed, and if nobody played.
   */
  race: string | null;
  /**
   * Best first.
   */
  standings: RoundStanding[];
  /**
   * Those who have not begun, or once it has closed, who missed it.
   */
  to_play: Person[];
  /**
   * Whether the viewer can begin an attempt now, or go on with theirs.
   */
  may_play: boolean;
  /**
   * Once a round between friends has closed, the `key` with which to `dismiss` the news of its result.
   */
  news_key: string | null;
}
export interface RoundStanding {
  player: string;
  name: string;
  status: "lost" | "racing" | "resigned" | "unfinished" | "won";
  /**
   * Null while they are racing, as are `best`, `ms` and `points`.
   */
  place: number | null;
  best: number | null;
  ms: number | null;
  points: number | null;
  /**
   * Their own attempt. Null until the round has closed or the viewer has played, as is `moves`.
   */
  race: string | null;
  moves: number | null;
  /**
   * Whether the server's clock went wrong in their attempt. `ms` is then the time limit.
   */
  mistimed: boolean;
  /**
   * The highest progress, which decides `place`. Null in a round that was placed by `best`.
   */
  best_progress: number | null;
  /**
   * Their usual time for a deal of this length, if they solved it and have a usual time yet.
   * This and the next two are left out whenever `race` is, and can change until the round has closed.
   */
  usual_ms: number | null;
  honours: ("against_usual" | "fastest" | "personal_best" | "streak")[];
  /**
   * The weeks in a row in which they have played.
   */
  streak: number;
}
export interface LiveRow {
  player: string;
  name: string;
  rank: number;
  points: number;
  played: number;
  wins: number;
}
/**
 * One of a club's seasons.
 */
export interface ReadSeason {
  club: string;
  season: string;
}
export interface Season {
  /**
   * A month of the club's zone, such as `2026-12`. A round belongs to the one in which it closed.
   */
  season: string;
  /**
   * Without those that nobody played.
   */
  rounds: number;
  /**
   * How many of each member's rounds count.
   */
  counted: number;
  table: TableRow[];
  /**
   * Those that end in this season, and the present one, newest first.
   */
  weeks: WeekTitle[];
  /**
   * Null until the season is over.
   */
  champions: Champions | null;
  /**
   * The last 31 rounds, newest first.
   */
  latest: PastRound[];
  /**
   * For the table's first eight, by player: their points after each round, or after 62 evenly spaced.
   */
  chart: {
    [k: string]: number[];
  };
}
/**
 * A club's champions, and the viewer's head-to-head records.
 */
export interface ReadHonours {
  club: string;
}
export interface Honours {
  /**
   * Those that are over, newest first.
   */
  seasons: Champions[];
  /**
   * The viewer's record against each member, over every round that both played.
   */
  rivals: Rivalry[];
}
/**
 * One row for each attempt at a round that has closed.
 */
export interface ReadClubResults {
  club: string;
}
/**
 * The same as a workbook, for a spreadsheet.
 */
export interface ReadClubWorkbook {
  club: string;
}
/**
 * What waits for the viewer: things to do, then news, newest first.
 */
export interface ReadWaiting {}
export interface WaitingList {
  items: WaitingItem[];
  minItems?: 0;
}
export interface WaitingItem {
  notice:
    | NewRound
    | LastCall
    | RoundResult
    | SeasonResult
    | RacingNow
    | YourTurn
    | TurnResult
    | TurnUnanswered
    | HeatReady
    | TournamentResult
    | ChallengeAnswered
    | DailyToPlay
    | ClockRunning;
  /**
   * Set for news, which stays until it is dismissed.
   */
  key: string | null;
}
/**
 * A club has a round for you to play.
 */
export interface NewRound {
  kind: "new_round";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  club: string;
  closes: number;
}
/**
 * A round that you have not played is about to close.
 */
export interface LastCall {
  kind: "last_call";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  club: string;
  closes: number;
}
/**
 * A club's round has closed. It is only pushed, since the club's page has the result.
 */
export interface RoundResult {
  kind: "round_result";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  club: string;
}
/**
 * A club's season is over, and has its champions. It is only pushed.
 */
export interface SeasonResult {
  kind: "season_result";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  club: string;
}
/**
 * Someone is in a club's room.
 */
export interface RacingNow {
  kind: "racing_now";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  player: string;
  /**
   * Looked up on delivery.
   */
  name: string;
  club: string;
}
/**
 * A friend has sent you a round.
 */
export interface YourTurn {
  kind: "your_turn";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  player: string;
  /**
   * Looked up on delivery.
   */
  name: string;
}
/**
 * A round between you and a friend has closed. Whoever has just played it to its end is not told.
 */
export interface TurnResult {
  kind: "turn_result";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  player: string;
  /**
   * Looked up on delivery.
   */
  name: string;
  /**
   * Yours. It is left out of a push, and if either game no longer counts.
   */
  outcome?: "lost" | "tied" | "won";
}
/**
 * A round between you and a friend has closed, and only its sender played.
 */
export interface TurnUnanswered {
  kind: "turn_unanswered";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
}
/**
 * You have a heat to race.
 */
export interface HeatReady {
  kind: "heat_ready";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  tournament: string;
}
/**
 * `player` has won a tournament that you entered.
 */
export interface TournamentResult {
  kind: "tournament_result";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  player: string;
  /**
   * Looked up on delivery.
   */
  name: string;
  tournament: string;
}
/**
 * Someone has raced your ghost.
 */
export interface ChallengeAnswered {
  kind: "challenge_answered";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  player: string;
  /**
   * Looked up on delivery.
   */
  name: string;
  /**
   * Their time, or null if they did not finish.
   */
  ms: number | null;
  /**
   * Whether they came ahead of the ghost.
   */
  beaten: boolean;
}
/**
 * You have yet to begin today's attempt.
 */
export interface DailyToPlay {
  kind: "daily";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  streak: number;
}
/**
 * You have begun a daily deal or a round with a friend, and can go on with it.
 */
export interface ClockRunning {
  kind: "clock_running";
  /**
   * The page that it leads to, such as `daily`.
   */
  path: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  occasion: "daily" | "round";
}
/**
 * The public half of the key that signs this server's pushes.
 */
export interface ReadPushKey {}
export interface PushKey {
  /**
   * The `applicationServerKey` to subscribe with, in base64url.
   */
  key: string;
}
/**
 * Who is on, and in which rooms, on every node.
 */
export interface ReadOverview {}
export interface Overview {
  online: Player[];
  /**
   * Connections with no player.
   */
  nameless: number;
  rooms: OccupiedRoom[];
}
export interface OccupiedRoom {
  code: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  phase: "countdown" | "finished" | "lobby" | "racing";
  members: Player[];
  closable: boolean;
}
/**
 * The latest impossibly fast wins that still count.
 */
export interface ListFlagged {}
export interface FlaggedWins {
  races: PlayedRace[];
}
/**
 * The devices that a private server has admitted, newest first.
 */
export interface ListDevices {}
export interface Devices {
  /**
   * Null on a server that has no passphrase.
   */
  devices: AdmittedDevice[] | null;
}
export interface AdmittedDevice {
  id: string;
  since: number;
  /**
   * Its `User-Agent`.
   */
  browser: string;
  /**
   * Whether it came with a key, and not with the passphrase.
   */
  invited: boolean;
  /**
   * Whoever last played on it.
   */
  player: Player | null;
  yours: boolean;
}
/**
 * The backups in this node's folder.
 */
export interface ListBackups {}
export interface BackupFolder {
  folder: string;
  /**
   * Newest first.
   */
  files: BackupFile[];
  /**
   * Of the last attempt.
   */
  failure: BackupFailure | null;
}
export interface BackupFile {
  name: string;
  made: number;
  size: number;
}
export interface BackupFailure {
  at: number;
  /**
   * As the system gave it, in English.
   */
  cause: string;
}
/**
 * One of them.
 */
export interface ReadBackup {
  name: string;
}
/**
 * Every seat of every finished race but those of ghosts, as CSV.
 */
export interface ExportResults {}
/**
 * The same as a workbook, for a spreadsheet.
 */
export interface ExportWorkbook {}
/**
 * Whether this device has been let in.
 */
export interface ReadDoor {}
export interface DoorState {
  /**
   * True too on a server that has no passphrase.
   */
  inside: boolean;
  /**
   * Whether the device was shut out because its player is banned.
   */
  banned: boolean;
}
/**
 * Sets the device's cookie, or renews it. A new device sends the passphrase or a key.
 *
 * That goes in the header `Samedeal-Passphrase`, percent-encoded, or as the password of Basic authorization.
 */
export interface EnterDoor {}
/**
 * The key with which `/t/{tournament}/tv?key=` shows a stranger that tournament, and nothing else.
 */
export interface ReadTvKey {
  tournament: string;
}
export interface TvKey {
  /**
   * Null on a server that has no passphrase.
   */
  key: string | null;
}
/**
 * Tells search engines to stay out of a server that has a passphrase.
 */
export interface ReadRobots {}
/**
 * Whether another device is waiting for the viewer's approval.
 */
export interface ReadSignIns {}
export interface SignIns {
  waiting: boolean;
}
/**
 * Who the viewer is, so that a browser which has lost its own storage gets its player back.
 */
export interface ReadSession {}
export interface Remembered {
  player: Player | null;
  token: string | null;
  /**
   * Whether the player may open the owner's page.
   */
  owner: boolean;
}
/**
 * Sets or renews the cookie that makes this browser the viewer.
 */
export interface KeepSession {}
export interface SessionKept {
  player: Player | null;
  token: string | null;
  /**
   * Whether the player may open the owner's page.
   */
  owner: boolean;
  /**
   * The other token that the cookie held, if any. It may be the browser's only copy.
   */
  replaced: string | null;
}
/**
 * A race, from the moment that it has finished and its deal is no secret to the viewer.
 */
export interface ReadReplay {
  race: string;
}
export interface Replay {
  id: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  occasion: OpenRoom | DailyAttempt | ClubRoom | RoundAttempt | WholeRound | TournamentHeat | RacingAlong;
  origin: "daily" | "ghost" | "numbered" | "sealed";
  settings: Settings;
  deal: string;
  salt: string | null;
  commitment: string | null;
  /**
   * All 52 by slot.
   */
  cards: number[];
  starts: number;
  ended: number;
  /**
   * Whether the server's clock went wrong during the race, so that its times may be false.
   */
  mistimed: boolean;
  /**
   * Whether it is an attempt at a round that others can still play, so that its deal must not be shared.
   */
  in_play: boolean;
  /**
   * By seat.
   */
  racers: ReplayRacer[];
}
/**
 * A seat's standing at the end, and its moves.
 */
export interface ReplayRacer {
  name: string;
  kind: "bot" | "ghost" | "person";
  /**
   * `unfinished` if the race ended first. Once it has, ghosts and the host's bots are played out.
   */
  status: "lost" | "racing" | "resigned" | "unfinished" | "won";
  place: number;
  foundation: number;
  /**
   * The most cards that the racer has had on the foundations.
   */
  best: number;
  down: number;
  moves: number;
  /**
   * When `best_progress` was first reached: for a solved deal, the time that it took.
   */
  ms: number;
  /**
   * 0 at the deal and 100 when it is solved. Once the racer's game is over, it is `best_progress`.
   */
  progress: number;
  /**
   * The highest `progress` so far, which decides `place`.
   *
   * Null in a race from before release 1.2, in which `best` takes its part.
   */
  best_progress: number | null;
  /**
   * How many of `moves` were made by the automatic finish.
   */
  finish_moves: number;
  /**
   * Whether `resigned` was the host's doing. A removed racer is placed after all the others.
   */
  removed: boolean;
  /**
   * Whether an owner has since voided this result, or banned its player. It then counts for nothing.
   */
  void: boolean;
  /**
   * Null if there is no page to link to.
   */
  player: string | null;
  /**
   * When the game ended: with its last move, or later if the racer resigned or ran out of time.
   */
  stopped_ms: number;
  /**
   * Every move, undo and restart included: its `ms`, the move, and the cards home after it.
   */
  steps: [number, string, number][];
}
/**
 * One seat's game as a record, to download.
 */
export interface ReadRecord {
  race: string;
  seat: number;
  /**
   * `standard` is FreeCell's standard notation. It has no undo, so it leaves out what was taken back.
   */
  notation?: "standard" | null;
}
/**
 * The public rooms.
 */
export interface ListRooms {}
export interface Listings {
  rooms: Listing[];
}
export interface Listing {
  code: string;
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  phase: "countdown" | "finished" | "lobby" | "racing";
  /**
   * A name.
   */
  host: string;
  members: number;
}
/**
 * A room as a spectator may know it, without its cards.
 */
export interface ReadRoom {
  code: string;
}
export interface RoomSummary {
  game:
    | "trigon"
    | "thoughtful"
    | "thoughtful-draw1"
    | "thoughtful-split"
    | "thoughtful-draw1-split"
    | "klondike"
    | "klondike-draw3"
    | "freecell";
  phase: "countdown" | "finished" | "lobby" | "racing";
  /**
   * Null while sealed.
   */
  deal: string | null;
  race: string | null;
  /**
   * In order of place.
   */
  standings: SummaryRow[];
}
/**
 * A standing, or in the lobby a member who is `waiting`.
 */
export interface SummaryRow {
  id: string;
  name: string;
  kind: "bot" | "ghost" | "person";
  status: ("lost" | "racing" | "resigned" | "unfinished" | "won") | "waiting";
  place: number | null;
  foundation: number;
  best: number;
  down: number;
  moves: number;
  ms: number | null;
  progress: number;
  best_progress: number | null;
  finish_moves: number;
  removed: boolean;
  void: boolean;
}
/**
 * A round, for those who may play it.
 */
export interface ReadRound {
  round: string;
}
/**
 * The viewer's latest 10 rounds with a friend.
 */
export interface ListTurns {}
export interface TurnList {
  rounds: RoundPage[];
}
/**
 * Where this server can be reached.
 */
export interface ReadServer {}
export interface ServerInfo {
  /**
   * What invitations should start with; null if the address that you used serves as well as any.
   */
  url: string | null;
  /**
   * What an invitation carries, after `#key=`, if the server has a passphrase. It works for 7 days.
   */
  key: string | null;
}
/**
 * These routes, as OpenAPI 3.1.
 */
export interface ReadOpenApi {}
/**
 * Answers while the process lives.
 */
export interface CheckAlive {}
export interface Health {
  status: "ok";
}
/**
 * Answers 503 while this node cannot store a move.
 */
export interface CheckReady {}
/**
 * This node's Prometheus metrics, for an owner or a direct local or private peer. Others get 404.
 */
export interface ReadMetrics {}
/**
 * A club's round, as it stands or as it ended.
 */
export interface ReadRoundSummary {
  round: string;
  language?: string;
}
export interface Summary {
  /**
   * A few lines of plain text. They name no card, move or deal number.
   */
  text: string;
}
/**
 * A club's season, as it stands or as it ended.
 */
export interface ReadSeasonSummary {
  club: string;
  season: string;
  language?: string;
}
/**
 * The reactions to a round's results.
 */
export interface ReadReactions {
  round: string;
}
export interface ResultReactions {
  reactions: ResultReaction[];
}
export interface ResultReaction {
  /**
   * Whose result it is.
   */
  player: string;
  emoji: string;
  by: Person[];
}
/**
 * For organisers. The address is a secret, and no route returns it.
 */
export interface ReadWebhook {
  club: string;
}
export interface WebhookStatus {
  /**
   * Null if no chat is connected.
   */
  service: ("discord" | "ntfy" | "slack" | "telegram") | null;
  language: string;
  /**
   * The HTTP status with which the last post failed, or 0 if it got no answer.
   */
  failure: number | null;
  /**
   * Whether posts have stopped, because the chat is gone or whoever connected it has left the club.
   */
  stopped: boolean;
}
/**
 * A tournament as it stands.
 */
export interface ReadBracket {
  tournament: string;
}
export interface Bracket {
  id: string;
  name: string;
  phase: "finished" | "open" | "running";
  organiser: TournamentEntrant;
  club: string | null;
  settings: Settings;
  heat_size: number;
  advance: number;
  open_final: boolean;
  /**
   * When the next stage starts by itself.
   */
  starts: number | null;
  /**
   * In order of entry, and once it has started, of seed.
   */
  entrants: TournamentEntrant[];
  /**
   * How many heats each stage still to come will have, if everyone turns up.
   */
  plan: number[];
  /**
   * Those that have started.
   */
  stages: StageView[];
  /**
   * A name.
   */
  winner: string | null;
}
export interface TournamentEntrant {
  player: string;
  name: string;
}
export interface StageView {
  heats: HeatView[];
  /**
   * How many go through from each heat.
   */
  advance: number;
  ended: number | null;
}
export interface HeatView {
  /**
   * In order of place, or of seed until the heat is over.
   */
  racers: HeatRacer[];
  /**
   * The room's watch-only key.
   */
  key: string;
  /**
   * For the replay. Null until the stage is over.
   */
  race: string | null;
}
export interface HeatRacer {
  player: string;
  name: string;
  seed: number;
  seat: number;
  /**
   * Null until the heat is over. No two share one.
   */
  place: number | null;
  /**
   * `absent` for a no-show.
   */
  status: ("lost" | "racing" | "resigned" | "unfinished" | "won") | "absent";
  /**
   * The most cards that the racer had on the foundations.
   */
  best: number;
  /**
   * As in a `Standing`. Null until the heat is over.
   */
  best_progress: number | null;
  /**
   * When `best_progress` was first reached.
   */
  ms: number;
  /**
   * Whether the seeding settled the place.
   */
  tied: boolean;
  through: boolean;
  struck: ("banned" | "deleted" | "void") | null;
}
/**
 * A row for each racer in each heat.
 */
export interface ReadBracketCsv {
  tournament: string;
}
/**
 * The same as a workbook, for a spreadsheet.
 */
export interface ReadBracketWorkbook {
  tournament: string;
}
/**
 * The latest 20 that the viewer has organised or entered, or that a club of theirs has held.
 */
export interface ListTournaments {
  club?: string | null;
}
export interface TournamentList {
  tournaments: TournamentLine[];
}
export interface TournamentLine {
  id: string;
  name: string;
  phase: "finished" | "open" | "running";
  created: number;
  entrants: number;
}
/**
 * Answers a request that was turned down, and changed nothing.
 */
export interface Error {
  type: "error";
  /**
   * In English, and fit to show.
   */
  text: string;
  /**
   * One of the reasons, for a client that has its own words.
   */
  reason: string;
  /**
   * What the reason's text has in braces.
   */
  params: {
    [k: string]: string | number;
  };
  /**
   * 0 if the message could not be read.
   */
  id: number;
  code: string;
}
/**
 * Sent on following players, and when one of them chooses another avatar.
 */
export interface Avatars {
  type: "avatars";
  /**
   * By player. Null for one who has not chosen, and equally for an id that nobody has.
   */
  avatars: {
    [k: string]: Avatar | null;
  };
}
/**
 * Your board is proved out of moves, and stays so while only draws follow.
 *
 * It is sent with undo on. With undo off, your status becomes `lost`.
 */
export interface Stuck {
  type: "stuck";
  race: string;
  /**
   * It is about the board after this many moves.
   */
  moves: number;
  /**
   * How many undos lead from that board to the last position that can be won. Null if the deal cannot.
   */
  undos: number | null;
}
/**
 * Sent after `follow_commentary`, about once a second, and never to someone who is still racing.
 */
export interface Commentary {
  type: "commentary";
  race: string;
  /**
   * If true it replaces what you have of the story. Otherwise it adds to it.
   */
  whole: boolean;
  /**
   * How many milliseconds the outlooks are behind the race.
   */
  late: number;
  story: Story;
}
/**
 * The leaderboards have changed.
 */
export interface ResultsChanged {
  type: "results";
}
/**
 * A board that you may watch. A host's bot's is kept back while its race could rank.
 */
export interface WatchedBoard {
  type: "watched";
  race: string;
  seat: number;
  /**
   * Keep this many of your moves, and add `moves`.
   */
  from: number;
  moves: string[];
  /**
   * By slot, and null where unseen.
   */
  cards: (number | null)[];
  /**
   * Once a race that was watched late has ended: the race clock at every move, kept ones included.
   */
  times?: number[];
}
/**
 * Your own board: at the start, on `join`, and to resync.
 */
export interface OwnBoard {
  type: "board";
  race: string;
  seat: number;
  /**
   * Keep this many of your moves, and add `moves`.
   */
  from: number;
  moves: string[];
  /**
   * By slot, and null where unseen.
   */
  cards: (number | null)[];
  /**
   * Once a race that was watched late has ended: the race clock at every move, kept ones included.
   */
  times?: number[];
  /**
   * The `id` of its last move.
   */
  last: number;
}
/**
 * Invitations may have been cancelled. `/api/server` has a key that works.
 */
export interface KeysChanged {
  type: "keys_changed";
}
/**
 * Sent on entering, and whenever anything in it but the totals changes.
 */
export interface RoomView {
  type: "room";
  phase: "countdown" | "finished" | "lobby" | "racing";
  occasion: OpenRoom | DailyAttempt | ClubRoom | RoundAttempt | WholeRound | TournamentHeat | RacingAlong;
  /**
   * For the next race.
   */
  settings: Settings;
  /**
   * For a typed seed.
   */
  deal: Appraisal | null;
  host: string | null;
  /**
   * One with no seat in the race arrived late, and watches until the rematch.
   */
  members: Member[];
  /**
   * Null before the first. It stays through the next lobby.
   */
  race: RaceView | null;
  /**
   * The match that `race` is part of.
   */
  match: Match | null;
}
export interface Member {
  id: string;
  name: string;
  kind: "bot" | "ghost" | "person";
  ready: boolean;
  online: boolean;
  /**
   * Deals won in first place.
   */
  wins: number;
  /**
   * In any place, as the leaderboards count wins.
   */
  deals_won: number;
  /**
   * A race gives a point for winning the deal, and one for each rival beaten.
   */
  points: number;
  /**
   * Whether their client reports a poor connection.
   */
  lagging: boolean;
}
export interface RaceView {
  id: string;
  number: number;
  settings: Settings;
  origin: "daily" | "ghost" | "numbered" | "sealed";
  /**
   * For a secret deal: the hex SHA-256 of `NUMBER:SALT`.
   */
  commitment: string | null;
  /**
   * Null while secret, as is `salt`.
   */
  deal: string | null;
  salt: string | null;
  /**
   * All 52 by slot, once the race is over and the deal is known.
   */
  cards: number[] | null;
  starts: number;
  /**
   * It moves up after the first win.
   */
  deadline: number;
  ended: number | null;
  /**
   * Whether the server's clock went wrong in the race. Its places stand, and its times do not rank.
   */
  mistimed: boolean;
  /**
   * By seat. They are live, however late the boards are.
   */
  racers: Standing[];
  /**
   * By seat, the race clock when the racer resigned, ran out of moves or was removed.
   */
  retired: (number | null)[];
  /**
   * When someone who is still playing last moved, as of this message, or else the start.
   */
  last_move: number;
  /**
   * How many milliseconds without such a move make the race stalled.
   */
  stalls_after: number;
  /**
   * How many milliseconds the boards that you are sent are behind the race.
   */
  delay: number;
}
export interface Standing {
  name: string;
  kind: "bot" | "ghost" | "person";
  /**
   * `unfinished` if the race ended first. Once it has, ghosts and the host's bots are played out.
   */
  status: "lost" | "racing" | "resigned" | "unfinished" | "won";
  place: number;
  foundation: number;
  /**
   * The most cards that the racer has had on the foundations.
   */
  best: number;
  down: number;
  moves: number;
  /**
   * When `best_progress` was first reached: for a solved deal, the time that it took.
   */
  ms: number;
  /**
   * 0 at the deal and 100 when it is solved. Once the racer's game is over, it is `best_progress`.
   */
  progress: number;
  /**
   * The highest `progress` so far, which decides `place`.
   *
   * Null in a race from before release 1.2, in which `best` takes its part.
   */
  best_progress: number | null;
  /**
   * How many of `moves` were made by the automatic finish.
   */
  finish_moves: number;
  /**
   * Whether `resigned` was the host's doing. A removed racer is placed after all the others.
   */
  removed: boolean;
  /**
   * Whether an owner has since voided this result, or banned its player. It then counts for nothing.
   */
  void: boolean;
  id: string;
}
/**
 * It is counted apart from the room's running score.
 */
export interface Match {
  first_to: number;
  /**
   * By member's id. A win is clearing the deal first.
   */
  wins: {
    [k: string]: number;
  };
  /**
   * An id. The next race then opens a new match.
   */
  champion: string | null;
}
/**
 * A line of chat, or a reaction.
 */
export interface ChatLine {
  type: "chat";
  /**
   * It rises; skip one that you have.
   */
  n: number;
  at: number;
  player: string;
  name: string;
  text: string;
  reaction: boolean;
}
/**
 * True while Redis cannot take your requests. They are kept, and go on by themselves.
 */
export interface Waiting {
  type: "waiting";
  waiting: boolean;
}
/**
 * This connection is no longer in its room.
 */
export interface Removed {
  type: "removed";
  /**
   * In English, and fit to show.
   */
  text: string;
  /**
   * One of the reasons, for a client that has its own words.
   */
  reason: string;
  /**
   * What the reason's text has in braces.
   */
  params: {
    [k: string]: string | number;
  };
  /**
   * `replaced`, `kicked`, `banned` or `gone`.
   */
  code: string;
}
/**
 * Sent on following, and at most once a second when anything in it changes.
 */
export interface TournamentNews {
  type: "tournament";
  tournament: string;
  /**
   * It changes when the bracket is worth reading again.
   */
  version: string;
  phase: "finished" | "open" | "running";
  /**
   * The stage under way, counted from 1.
   */
  stage: number | null;
  /**
   * For each heat of that stage, by seat, from 0 to 100.
   */
  progress: number[][];
  /**
   * The same heats. One is null until its race has been started.
   */
  heats: (LiveHeat | null)[];
  /**
   * Whether an entrant may start the first stage, because the organiser is away.
   */
  unattended: boolean;
}
export interface LiveHeat {
  starts: number;
  /**
   * Whether nobody who is still playing has moved for 90 seconds.
   */
  stalled: boolean;
  /**
   * By seat, as is `ms`.
   */
  status: ("lost" | "racing" | "resigned" | "unfinished" | "won")[];
  /**
   * The race clock when the racer solved the deal, resigned or ran out of moves.
   */
  ms: (number | null)[];
}
/**
 * The body of any answer with a status of 400 or more.
 */
export interface HttpError {
  /**
   * In English, and fit to show.
   */
  text: string;
  /**
   * One of the reasons, for a client that has its own words.
   */
  reason: string;
  /**
   * What the reason's text has in braces.
   */
  params: {
    [k: string]: string | number;
  };
  /**
   * The reason's code.
   */
  error: string;
}
