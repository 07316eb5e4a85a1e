/**
 * Every opcode. A row is the first byte, the class, the operands, and the names of consecutive opcodes that share them.
 *
 * Operands stand in the order w0, w1, w2, a, b, c, d, and `-` is an unused word. `x/y?condition` is y when the
 * condition holds and x otherwise. `r:family` may read an iterator or builder of that family, and `dst:family` makes one.
 * A last word in capitals is the effect on control or staging. `opcodes.ts` explains the classes and operand kinds.
 */
// biome-ignore format: one row a line
export const OPCODE_ROWS = [
  // Control
  [0x00, "G", "", ["Nop"]],
  [0x01, "G", "- i16", ["RegisterLocals"]],
  [0x02, "G", "- - addr JUMP", ["Jump"]],
  [0x03, "G", "- r addr BRANCH", ["JumpIfTrue", "JumpIfFalse", "JumpIfNotTrue", "JumpIfNothing"]],
  [0x07, "P", "dst - addr CONSUME", ["Call"]],
  [0x08, "G", "dst - skind", ["CreateSeries"]],
  [0x09, "P", "dst ext regs", ["CallExternal"]],
  [0x0a, "G", "RETURN", ["ReturnVoid"]],
  [0x0b, "G", "- r RETURN", ["ReturnValue"]],

  // Sending. With tags, a static send has them in w1 and its arguments in w2.
  [0x0c, "G", "out - regs", ["EmitMessage"]],
  [0x0d, "G", "out regs regs", ["EmitMessageWithTags"]],
  [0x0e, "G", "- r", ["EmitMessageValue"]],
  [0x0f, "G", "- r regs", ["EmitMessageValueWithTags"]],
  [0x10, "G", "out - regs", ["PublishMessage"]],
  [0x11, "G", "out regs regs", ["PublishMessageWithTags"]],
  [0x12, "G", "- r", ["PublishMessageValue"]],
  [0x13, "G", "- r regs", ["PublishMessageValueWithTags"]],

  // Casts and type tests
  [0x14, "G", "dst r tkind", ["Cast"]],
  [0x15, "G", "dst r type", ["CastCustom"]],
  [0x16, "U", "dst r", ["CastUnit"]],
  [0x17, "G", "dst r", ["CastNumeric"]],
  [0x18, "G", "dst r tkind", ["CheckType"]],
  [0x19, "G", "dst r type", ["CheckCustomType"]],
  [0x1a, "U", "dst r", ["CheckUnit"]],
  [0x1b, "G", "dst r", ["CheckNumeric", "CheckInteger", "CheckFractional"]],

  // Moves and access. The selector comes before the object.
  [0x1e, "N", "dst r", ["Move"]],
  [0x1f, "G", "dst str r", ["MemberAccess"]],
  [0x20, "G", "dst u16 r", ["IndexAccess"]],
  [0x21, "G", "dst r r", ["PropertyAccess"]],
  [0x22, "G", "dst r regs", ["BindHandler"]],

  // Constants
  [0x23, "G", "dst", ["LoadNothing", "LoadTrue", "LoadFalse"]],
  [0x26, "U", "dst - - i64", ["LoadInteger"]],
  [0x27, "U", "dst - - f64", ["LoadFloat"]],
  [0x28, "G", "dst - - f64", ["LoadPercentage"]],
  [0x29, "G", "dst str", ["LoadText"]],
  [0x2a, "G", "dst tag", ["LoadTag"]],
  [0x2b, "G", "dst - shape", ["LoadHandler"]],
  [0x2c, "G", "dst shape regs", ["LoadMessage"]],

  // Staging the values that the next call or constructor takes
  [0x2d, "G", "- r STAGE", ["StageRegister"]],
  [0x2e, "G", "STAGE", ["StageNothing", "StageTrue", "StageFalse"]],
  [0x31, "U", "- - - i64 STAGE", ["StageInteger"]],
  [0x32, "U", "- - - f64 STAGE", ["StageFloat"]],
  [0x33, "G", "- str STAGE", ["StageText"]],
  [0x34, "G", "- tag STAGE", ["StageTag"]],
  [0x35, "G", "- - - f64 STAGE", ["StagePercentage"]],

  // Constructors
  [0x36, "G", "dst i16 i16", ["CreateDice"]],
  [0x37, "G", "dst i16 CONSUME", ["CreateVector", "CreatePoint"]],
  [0x39, "G", "dst CONSUME", ["CreateList"]],
  [0x3a, "G", "dst keys CONSUME", ["CreateMap"]],
  [0x3b, "G", "dst r r", ["CreateRange"]],
  [0x3c, "G", "dst r r r", ["CreateRangeWithStep"]],
  [0x3d, "G", "dst:iterator r r", ["CreateRangeIterator"]],
  [0x3e, "G", "dst:iterator r r r", ["CreateRangeIteratorWithStep"]],
  [0x3f, "G", "dst:iterator i16 i16 i16", ["CreateRangeIteratorShort"]],
  [0x40, "G", "dst rec CONSUME", ["CreateRecord"]],
  [0x41, "G", "dst r type", ["CreateRecordValue"]],
  [0x42, "G", "dst xtype labels CONSUME", ["CreateExternalType"]],

  // Presence, logic and comparison
  [0x43, "G", "dst r", ["HasValue", "IsEmpty"]],
  [0x45, "G", "dst r r", ["Default"]],
  [0x50, "G", "dst r r", ["Or", "And", "Xor", "Implies"]],
  [0x54, "G", "dst r", ["Not"]],
  [0x55, "G", "dst r r", ["Equal", "NotEqual", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"]],

  // Numbers and chance
  [0x5b, "N", "dst r r", ["Add", "Subtract", "Multiply", "Divide", "Power"]],
  [0x60, "N", "dst r r", ["IntegerDivide", "Modulo", "Remainder", "Min", "Max"]],
  [0x65, "N", "dst r", ["Negate", "Abs"]],
  [0x67, "G", "dst r", ["LogN", "Chance"]],
  [0x69, "N", "dst r r r", ["Clamp"]],
  [0x6a, "G", "dst r r", ["RandomTake", "RandomTakeFloat"]],
  [0x6c, "G", "- r", ["RandomPush"]],
  [0x6d, "G", "- - - i64", ["RandomPushConstant"]],
  [0x6e, "G", "", ["RandomPop"]],
  [0x6f, "G", "dst r r", ["Term"]],
  [0x70, "G", "dst r", ["Exp", "Floor", "Ceil", "Truncate", "RoundHalfEven", "RoundHalfUp", "RoundHalfDown"]],

  // Geometry. The 2D and 3D forms take the coordinates of each point one by one.
  [0x77, "G", "dst r", ["DegreeToRadians", "DegreeFromRadians", "WrapDegree"]],
  [0x7a, "G", "dst r", ["Sin", "Cos", "Tan", "Asin", "Acos", "Atan"]],
  [0x80, "G", "dst r r", ["Atan2", "Hypot2D"]],
  [0x82, "G", "dst r r r", ["Hypot3D"]],
  [0x83, "G", "dst r r", ["Distance"]],
  [0x84, "G", "dst r r r r", ["Distance2D"]],
  [0x85, "G", "dst r r r r r r", ["Distance3D"]],
  [0x86, "G", "dst r r", ["DistanceSquared"]],
  [0x87, "G", "dst r r r r", ["DistanceSquared2D"]],
  [0x88, "G", "dst r r r r r r", ["DistanceSquared3D"]],
  [0x89, "G", "dst r", ["LengthSquared"]],
  [0x8a, "G", "dst r r", ["LengthSquared2D"]],
  [0x8b, "G", "dst r r r", ["LengthSquared3D"]],
  [0x8c, "G", "dst r", ["Normalize"]],
  [0x8d, "G", "dst r r", ["Normalize2D"]],
  [0x8e, "G", "dst r r r", ["Normalize3D"]],
  [0x8f, "G", "dst r r", ["Dot"]],
  [0x90, "G", "dst r r r r", ["Dot2D"]],
  [0x91, "G", "dst r r r r r r", ["Dot3D"]],
  [0x92, "G", "dst r r", ["Cross"]],
  [0x93, "G", "dst r r r r", ["Cross2D"]],
  [0x94, "G", "dst r r r r r r", ["Cross3D"]],
  [0x95, "G", "dst r r", ["AngleBetween"]],
  [0x96, "G", "dst r r r r", ["AngleBetween2D"]],
  [0x97, "G", "dst r r r r r r", ["AngleBetween3D"]],

  // Collections
  [0xa0, "G", "dst r:iterator i16", ["TakeFirst", "DropFirst", "TakeLast", "DropLast"]],
  [0xa4, "G", "dst r:iterator i16", ["TakeHighest", "TakeLowest", "DropHighest", "DropLowest"]],
  [0xa8, "G", "dst r:iterator", ["OneRandom"]],
  [0xa9, "G", "dst r:iterator i16", ["TakeRandom"]],
  [0xaa, "G", "dst r r", ["OneWeighted"]],
  [0xab, "G", "dst r i16 r", ["TakeWeighted"]],
  [0xac, "G", "dst r:iterator", ["Count"]],
  [0xad, "G", "dst r r", ["StartsWith", "EndsWith", "Contains"]],
  [0xb0, "G", "dst r:iterator r:iterator", ["ContainsAny", "ContainsAll"]],
  [0xb2, "G", "dst r:iterator", ["HasAny", "HasAll"]],
  [0xb4, "G", "dst r r", ["ContainsValue", "Union", "Intersect", "Zip"]],
  [0xb8, "G", "dst r", ["KeysOfMap", "ValuesOfMap", "EntriesOfMap"]],
  [0xbb, "G", "dst r:iterator", ["First", "Last", "Single"]],

  // Iterators. The branches are taken when the source is not iterable, and when the iterator is exhausted.
  [0xbe, "IC", "dst:iterator r/srcs?compound", ["IteratorCreate"]],
  [0xbf, "IC", "dst:iterator r/srcs?compound addr BRANCH", ["IteratorCreateOrJump"]],
  [0xc0, "IN", "dst/dsts?components r:iterator addr BRANCH", ["IteratorNext"]],
  [0xc1, "G", "- r:iterator", ["IteratorClose"]],
  [0xc2, "G", "dst r:iterator", ["Distinct", "SortAscending", "SortDescending", "Reverse", "Shuffle"]],

  // Builders. All but the list builder add a key and a value.
  [0xc7, "G", "dst:list", ["ListBuilderCreate"]],
  [0xc8, "G", "- r:list r", ["ListBuilderAdd"]],
  [0xc9, "G", "dst r:list", ["ListBuilderFinish"]],
  [0xca, "G", "dst:map", ["MapBuilderCreate"]],
  [0xcb, "G", "- r:map r r", ["MapBuilderAdd"]],
  [0xcc, "G", "dst r:map", ["MapBuilderFinish"]],
  [0xcd, "G", "dst:distinct", ["DistinctBuilderCreate"]],
  [0xce, "G", "- r:distinct r r", ["DistinctBuilderAdd"]],
  [0xcf, "G", "dst r:distinct", ["DistinctBuilderFinish"]],
  [0xd0, "G", "dst:group", ["GroupBuilderCreate"]],
  [0xd1, "G", "- r:group r r", ["GroupBuilderAdd"]],
  [0xd2, "G", "dst r:group", ["GroupBuilderFinish"]],
  [0xd3, "G", "dst:order", ["OrderBuilderCreate"]],
  [0xd4, "G", "- r:order r r", ["OrderBuilderAdd"]],
  [0xd5, "G", "dst r:order", ["OrderBuilderFinishAscending", "OrderBuilderFinishDescending"]],

  // Patterns: source, count, kind, and for CountFace the face
  [0xd7, "G", "dst r i16 pkind -/r?face", ["HasPattern", "TakePattern"]],
  [0xd9, "Z", "dst r", ["ParseLiteral"]],

  // Sending with a result: message, arguments, tags, and for the After forms the delay
  [0xda, "S", "dst out/r?indirect regs/-?indirect -/regs?tagged", ["EmitInstant"]],
  [0xdb, "S", "dst out/r?indirect regs/-?indirect -/regs?tagged r", ["EmitAfter"]],
  [0xdc, "S", "dst out/r?indirect regs/-?indirect -/regs?tagged", ["PublishInstant"]],
  [0xdd, "S", "dst out/r?indirect regs/-?indirect -/regs?tagged r", ["PublishAfter"]],

  // Data
  [0xde, "D", "dst str regs labels", ["ConstructData"]],
  [0xdf, "D", "dst r r u16", ["SplitText"]],
  [0xe0, "Z", "dst r r", ["Cartesian"]],
] as const;
