// Each level is eleven rows of tiles; the top one is half behind the score.
//   # ground    X stone    B brick     ? coin block   M mushroom block   [ ] pipe   = ledge, open from below
//   o coin      ^ spikes   ~ lava      G the boss's gate
//   @ start     C checkpoint   F flag
//   b beetle    h hopper   s spiny     f flitter      * ember, which leaps from lava   K the boss

export interface Level {
  name: string;
  scenery: "meadow" | "cave" | "sky" | "keep";
  rows: string[];
}

export const LEVELS: Level[] = [
  {
    name: "Green Build",
    scenery: "meadow",
    rows: [
      "                                                                                                                                                                ",
      "                                                                                                                                                                ",
      "                                              oooo                                            ooooo                                                             ",
      "               oo                             BBBB       ?                                                                                                      ",
      "                                                                             ooo      oo                          M                                   oo        ",
      "                                oo                                                              b                     oo                                        ",
      "         ?   BMB?B     oo            oo    B?B        ? BBB       oooo                        BB?BB                           ooo   ?B?            XX           ",
      "                                []  o  o                                []  =====    X  X                           b                             XXX           ",
      "                       []       []                             []       []          XX  XX                       #####  ###               []     XXXX           ",
      "   @               b   []   b   []             b  b         b  []  b b  []         XXX  XXX       h       C   ########  ###    ^       h  []    XXXXX     F     ",
      "#####################################  ######################################   ######  ##############################  ########################################",
    ],
  },
  {
    name: "The Deep Stack",
    scenery: "cave",
    rows: [
      "################################################################################################################################################################",
      "######                   ####                   ###  ########                                 #######  ###                        #####                         ",
      "                          ##                      #    ####                oooo                        ##                                                       ",
      "                                                                           BBBB                                                                                 ",
      "                                                                                                                                                                ",
      "                    oo     oooooo                                 ooooo                  oo                                                                     ",
      "        ?M?                BBBBBB    oo                                   B?BB?B                            BMB          f         oooo    B??B                 ",
      "                                                            b     =====                                                      []                       X         ",
      "                   X  X                  ###   ###      #######                          ##                         []       []    ====              XX         ",
      "   @           b  XX^^XX      s   b      ###   ###    ###########  ^^^      s       ##   ##    b  b      C       s  []  ooo  []             ^^    h XXX    F    ",
      "#####################################~~#####~*~###################################~~##~*~########################################~~~~~~~~#######################",
    ],
  },
  {
    name: "Cloud Native",
    scenery: "sky",
    rows: [
      "                                                                                                                                                        ",
      "                                                                                                                                                        ",
      "                                                                                                                     ooooo                              ",
      "                   ooo                                      oo            ?                                                                             ",
      "                                ooo         oooo        oo         s                    oooo                         =====                              ",
      "                      b             f                           ======                                                           f            oo        ",
      "      M           ======                    ====            ==                f                    ?M?          ===               ooo     b             ",
      "            ooo                 ===                     ==               ====       b   ====                                ====       =====            ",
      "           =====          ====           h        ====          oooooo         =======                     ===          s         ===                   ",
      "   @                                 ======                    ========                         C      s            =======                        F    ",
      "##########                                                                                    ############                                   ###########",
    ],
  },
  {
    name: "Legacy Keep",
    scenery: "keep",
    rows: [
      "####################################################################################################################################################",
      "                                                                      ###                      ####       ####   ###                          G     ",
      "                                                                                                                                              G     ",
      "                                                                                                                                              G     ",
      "                               ooo                          ooo                ooo                   oo                                       G     ",
      "                                                                                                                                              G     ",
      "           M         B?B                   oo       f                                    B?B                          ?M?      ===      ===   G     ",
      "  @                            ###                          ===              XX   XX                 ==                                       G     ",
      "######                    ###  ###   ###               ===       ==         XXX   XXX            ==      ==                 X                 G     ",
      "########              s   ###  ###   ###   ^^   h                      s   XXXX^^^XXXX    b  s                     C       XX          K      G  F  ",
      "###############~*~###########~~###~*~#################~~~~~*~~~~*~~#############################~~~*~~~~*~~~########################################",
    ],
  },
];
