/** Makes a table from groups of `code=text`, separated by commas. */
const table = (entries: string): ReadonlyMap<string, string> =>
  new Map(entries.split(/,\s+/).map((entry) => [entry.replace(/=.*/, ""), entry.replace(/.*?=/, "")]));

export const BUILTIN_TYPES =
  table(`v=void, w=wchar_t, b=bool, c=char, a=signed char, h=unsigned char, s=short,
  t=unsigned short, i=int, j=unsigned int, l=long, m=unsigned long, x=long long, y=unsigned long long,
  n=__int128, o=unsigned __int128, f=float, d=double, e=long double, g=__float128, z=...,
  Dh=half, Di=char32_t, Ds=char16_t, Du=char8_t, Da=auto, Dc=decltype(auto), Dn=std::nullptr_t`);

export const LITERAL_SUFFIXES = table("i=, j=u, l=l, m=ul, x=ll, y=ull");

export const STD_ABBREVIATIONS = table(
  "Sa=allocator, Sb=basic_string, Ss=string, Si=istream, So=ostream, Sd=iostream",
);

export const TYPE_SPECIALS = table("TV=vtable for , TT=VTT for , TI=typeinfo for , TS=typeinfo name for ");

export const NAMED_CASTS = table("sc=static_cast, dc=dynamic_cast, cc=const_cast, rc=reinterpret_cast");

export const PREFIX_OPERATORS = table("ps=+, ng=-, ad=&, de=*, co=~, nt=!");

/** From the most tightly binding to the least. */
export const BINARY_OPERATORS = [
  "ml=*, dv=/, rm=%",
  "pl=+, mi=-",
  "ls=<<, rs=>>",
  "ss=<=>",
  "lt=<, gt=>, le=<=, ge=>=",
  "eq===, ne=!=",
  "an=&",
  "eo=^",
  "or=|",
  "aa=&&",
  "oo=||",
].map(table);

const OTHER_OPERATORS = table(`nw= new, na= new[], dl= delete, da= delete[], aS==, pL=+=, mI=-=, mL=*=, dV=/=,
  rM=%=, aN=&=, oR=|=, eO=^=, lS=<<=, rS=>>=, pp=++, mm=--, pm=->*, pt=->, cl=(), ix=[], aw= co_await`);

export const OPERATOR_NAMES: ReadonlyMap<string, string> = new Map([
  ...[PREFIX_OPERATORS, ...BINARY_OPERATORS, OTHER_OPERATORS].flatMap((operators) => [...operators]),
  ["cm", ","],
]);
