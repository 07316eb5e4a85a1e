// Written by wick compile in Wick 0.2.0, less the units of the library and the fingerprint. Do not edit.
export default {
format: 2,
units: {
// "script::%main"
"0.0": () => ({
links: [["function","script","(module js)",null],["function","script","%main",null]],
factory(H,K,X){
"use strict";return((X,refuel,k0,callSlowly,F,M,P)=>(function self(m,d,c,x0,x1){
var f=m.fuel,t,u,z0,s,r6;
E:{

if((d+=524288)>=536870912||(d&262143)+0>=m.maxDepth||f<1002&&(f=refuel(m,f))<2){s=1;break E;}
m.fuel=f-2|0;t=(k0.code??callSlowly)(m,d+1,k0,null,null);
if((f=m.fuel)<2){{s=0;z0=t;break E;}}
r6=t;
m.fuel=f-1|0;return r6;
}
return X(m,d,f,s,z0);
}))(X,H.refuel,K[0],H.callSlowly);
},
sites: [[2,0,[1,118,[],[]]],[0,0,[1,100,[],[]]]],
}),

// "script::(module js)"
"0.1": () => ({
links: [["function","script","counting",null],["function","script","(module js)",null],["text","\ufdd0\ufdd1#class js:Shape#sides"],["global","js:Shape.#sides"],["function","script","Shape.fields",null],["global","js:Shape.%fields"],["function","script","Shape",null],["function","js","makeClass","direct 3 undefined"],["char",9633],["body","js","makeClass"],["function","script","Shape.get sides",null],["text","sides"],["function","js","defineMember","direct 4 undefined"],["body","js","defineMember"],["function","script","Shape.describe",null],["text","describe"],["global","js:Shape"],["global","library:Map"],["function","js","instantiate","direct 1 1"],["fastPath","js","instantiate","PlainObject"],["fastPath","js","instantiate","SHAPE"],["body","js","instantiate"],["function","library","Map",null],["function","js","mapNew","direct 1 undefined"],["body","js","mapNew"],["function","library","addEntries",null],["function","js","constructed","direct 2 1"],["body","js","constructed"],["global","js:%pattern"],["text","\\d"],["text","g"],["function","library","literalPattern",null],["function","js","newPattern","direct 2 undefined"],["body","js","newPattern"],["function","library","regExpLiteral",null],["global","library:RegExp"],["function","js","get","direct 2 1"],["literal","prototype"],["body","js","get"],["function","js","newRegExp","direct 2 undefined"],["body","js","newRegExp"],["function","js","iterate","direct 1 1"],["body","js","iterate"],["function","js","step","direct 2 1"],["fastPath","js","step","HOLE"],["body","js","step"],["function","js","mod","direct 2 1"],["body","js","mod"],["function","js","add","direct 2 1"],["body","js","add"],["function","js","definePrivate","direct 3 1"],["literal","\ufdd0\ufdd1#class js:Shape#sides"],["name","\ufdd0\ufdd1#class js:Shape#sides"],["body","js","definePrivate"],["function","js","setPrivate","direct 3 1"],["body","js","setPrivate"],["function","js","method","direct 2 1"],["literal","describe"],["body","js","method"],["function","js","object","direct 1 1"],["fastPath","js","object","4"],["body","js","object"],["function","js","define","direct 3 1"],["literal","text"],["body","js","define"],["literal","i"],["function","js","checkCoercible","direct 1 1"],["fastPath","js","checkCoercible","NULL"],["body","js","checkCoercible"],["text","text"],["function","js","keyValue","direct 1 undefined"],["body","js","keyValue"],["function","js","copyInto","direct 3 undefined"],["body","js","copyInto"],["literal","set"],["literal","get"],["function","js","isNullish","direct 1 1"],["literal","push"],["global","library:RangeError"],["literal","replace"],["text","#"],["function","library","RangeError",null],["function","js","newTarget","direct 2 1"],["body","js","newTarget"],["global","library:RangeError.RangeError"],["function","library","makeError",null],["literal","\ufdd0\ufdd1#Error#isError"],["name","\ufdd0\ufdd1#Error#isError"],["function","js","toText","direct 1 1"],["body","js","toText"],["function","js","defineOwn","direct 5 undefined"],["text","message"],["body","js","defineOwn"],["function","js","isObject","direct 1 1"],["function","js","in","direct 2 1"],["text","cause"],["body","js","in"],["literal","cause"],["text","TypeError"],["text","Derived constructors may only return object or undefined"],["function","js","raise","direct 2 undefined"],["body","js","raise"],["text","ReferenceError"],["text","Must call super constructor in derived class before accessing 'this' or returning"],["function","js","close","direct 2 1"],["body","js","close"],["literal","values"],["function","js","spread","direct 2 undefined"],["body","js","spread"],["literal","sort"],["function","script","(anonymous)",null],["function","library","requireComparison",null],["function","library","Array.sort",null],["function","js","isFunction","direct 1 1"],["text","The comparison function must be either a function or undefined"],["function","library","lengthToChange",null],["function","js","isPlainArray","direct 1 1"],["function","js","length","direct 1 1"],["function","library","requireUnwrapped",null],["function","library","requireValue",null],["text","Cannot convert undefined or null to object"],["text","A primitive wrapped in an object"],["text","use the primitive itself"],["function","js","refuse","direct 2 undefined"],["body","js","refuse"],["function","library","lengthOfArrayLike",null],["function","js","toInteger","direct 1 1"],["function","js","min","direct 2 1"],["function","js","max","direct 2 1"],["function","library","sortList",null],["function","js","lt","direct 2 1"],["function","js","getAt","direct 2 1"],["body","js","getAt"],["function","js","setAt","direct 3 1"],["body","js","setAt"],["function","js","inc","direct 1 1"],["global","library:compareAsText"],["function","library","sortValues",null],["function","js","delete","direct 2 undefined"],["body","js","delete"],["literal","join"],["function","library","lengthOf",null],["function","library","Array.join",null],["body","js","length"],["text",","],["function","js","isArray","direct 1 1"],["function","js","eq","direct 2 1"],["fastPath","js","eq","NAN"],["body","js","eq"],["function","js","truthy","direct 1 1"],["body","js","truthy"],["function","js","arrayJoin","direct 2 undefined"],["body","js","arrayJoin"],["function","library","joinList",null],["literal","totals"],["literal","faults"],["function","library","Object.assign",null],["function","library","console.log",null]],
factory(H,K,X){
"use strict";return((X,refuel,StringObject,k2,k3,Closure,k4,k5,k6,k9,k8,stopDirect,k7,k10,k11,k13,k12,k14,k15,k16,k17,k19,k20,k21,k18,k24,k23,k25,callSlowly,k27,k26,k28,k29,k30,k33,k32,k35,k38,k37,k36,k40,k39,k0,k42,k41,k44,k45,k43,remainder,k47,k46,k1,k49,k48,k52,k53,k51,k50,k55,k54,k58,k57,k56,k60,k61,k59,k64,k63,k62,k65,k67,k68,k66,k69,k71,k70,ArrayInsert,k73,k72,k74,k75,k77,k78,k79,k80,k83,k82,k81,k84,k85,k87,k86,k89,k88,k91,k92,k90,k95,k96,k94,k97,k102,k103,k101,k100,k98,k99,k105,k104,Throw,k106,k108,k107,k109,k110,k112,k114,k120,k121,k122,k124,k123,k132,k131,k134,k133,k136,k137,k139,k138,k140,k142,k125,k143,k117,k144,k147,k148,k146,k150,k149,k152,k151,k153,k154,k155,k156,k157,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<67?"low":"";}},(function self(m,d,c,x0,x1){
var f=m.fuel,t,u,r15,g=m.globals,r12,z0,z1,s,r13,r4,z2,r11,r7,a1,a8,a7,r5,r8,a4,a3,z3,r9,z4,z5,r19,r14,z6,z7,z8,r21,r20,r16,b1,z9,z10,r22,z11,r23,r17,r18,r24,a11,a12,b4,b3,b9,b10,b7,b11,a10,a6,a13,r10,b5,c3,e3,e7,e5,c9,c8,c7,c5,b8,c10,b12,b13,a9;
E:{

if((d+=1835008)>=536870912||(d&262143)+3>=m.maxDepth||f<1067&&(F=f,M=m,t=`${P}`,f=F,t)){s=150;break E;}
S0B2:{
if((m.room-=192)<0)return X(m,d,f,0);
r15=new StringObject(k2,23,false);
g[k3]=r15;
if((m.room-=96)<0)return X(m,d,f,1);
r15=new Closure(k4,null,null,null,null);
g[k5]=r15;
if((m.room-=96)<0)return X(m,d,f,2);
r12=new Closure(k6,null,null,null,null);
m.fuel=f-13|0;t=k9(m,d+1,r12,k8,null);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k7,[r12,k8,null]);{s=3;z0=t;z1=r12;break E;}}
r13=t;
if((m.room-=192)<0)return X(m,d,f,4,r13,r12);
r15=new Closure(k10,null,null,null,null);
r4=new StringObject(k11,5,false);
m.fuel=f-7|0;t=k13(m,d+1,r13,r4,r15,1);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k12,[r13,r4,r15,1]);{s=5;z0=t;z1=r13;z2=r12;break E;}}
if((m.room-=192)<0)return X(m,d,f,6,r13,r12);
r15=new Closure(k14,null,null,null,null);
r4=new StringObject(k15,8,false);
m.fuel=f-7|0;t=k13(m,d+1,r13,r4,r15,0);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k12,[r13,r4,r15,0]);{s=7;z0=t;z1=r12;break E;}}
r11=r12;
g[k16]=r11;
r11=g[k17];
if(!(r11===null||r11.fn===undefined)&&((u=r11.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k19(new t.heir[k20](),t,t.flags&576&&t.proto!==null?512:0,r11);}else {m.fuel=f-7|0;t=k21(m,d+1,r11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k18,[r11]);{s=8;z0=t;break E;}}f+=7;}
r7=t;
a1=r7;I1:{
m.fuel=f-17|0;t=k24(m,d+2,a1);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k23,[a1]);{s=9;z0=t;z1=r7;break E;}}
a8=t;
m.fuel=f-2|0;t=(k25.code??callSlowly)(m,d+2,k25,null,null,a8,null);
if((f=m.fuel)<67){{s=10;z0=t;z1=r7;break E;}}
a7=t;
t=a7;break I1;
}
r12=t;
if(!(r12!==null)){t=r7;}else if(!(r12===null||r12.props===undefined)){t=r12;}else if(!(r12===null||r12.length===undefined)){t=r12;}else {m.fuel=f-4|0;t=k27(m,d+1,r12,r7);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k26,[r12,r7]);{s=11;z0=t;break E;}}f+=4;}
r7=t;
if((m.room-=128)<0)return X(m,d,f,12,r7);
r11=g[k28];
r5=r11===null;
r8=[];
if(!(r5)){f=f-8|0;break S0B2;
}
if((m.room-=192)<0)return X(m,d,f,13,r8,r7);
r12=new StringObject(k29,2,false);
r13=new StringObject(k30,1,false);
a4=r13;a3=r12;I1:{
m.fuel=f-16|0;t=k33(m,d+2,a3,a4);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k32,[a3,a4]);{s=14;z0=t;z1=r8;z2=r7;break E;}}
a8=t;
t=a8;break I1;
}
r11=t;
g[k28]=r11;
f=f-2|0;break S0B2;
}
a3=r11;I1:{
a8=g[k35];
if(!(a8===null||a8.props===undefined)&&(t=a8.props.prototype)!==undefined){}else {m.fuel=f-8|0;t=k38(m,d+2,a8,k37);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k36,[a8,k37]);{s=15;z0=t;z1=r8;z2=r7;z3=a3;break E;}}f+=8;}
a8=t;
m.fuel=f-11|0;t=k40(m,d+2,a3,a8);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k39,[a3,a8]);{s=16;z0=t;z1=r8;z2=r7;break E;}}
a7=t;
t=a7;break I1;
}
r9=t;
m.fuel=f-4|0;t=(k0.code??callSlowly)(m,d+1,k0,null,null,300,null);
if((f=m.fuel)<67){{s=17;z0=t;z1=r9;z2=r8;z3=r7;break E;}}
r11=t;
if(!(r11===null||r11.length===undefined)&&r11.attached===undefined){t=r11;}else {m.fuel=f-3|0;t=k42(m,d+1,r11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k41,[r11]);{s=18;z0=t;z1=r9;z2=r8;z3=r7;break E;}}f+=3;}
r11=t;
f=f-4|0;r12=0;S0B39:{
S0B38:{
S0L3:for(;;){
if(f<1067&&((F=f,M=m,t=`${P}`,f=F,t))){s=19;z0=r12;z1=r11;z2=r9;z3=r8;z4=r7;break E;}
if(!(r11===null||r11.length===undefined)){t=r12>=0&&r12<r11.length?(t=r11[r12])===k44?null:t:k44;}else if(!(r11===null||r11.isClosure===undefined)){u=r11;m.fuel=f-3|0;t=(u.fn.code??callSlowly)(m,d+1,u,null,0);if((f=m.fuel)<67){{s=20;z0=t;z1=r12;z2=r11;z3=r9;z4=r8;z5=r7;break E;}}f+=3;}else {m.fuel=f-3|0;t=k45(m,d+1,r11,r12);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k43,[r11,r12]);{s=21;z0=t;z1=r12;z2=r11;z3=r9;z4=r8;z5=r7;break E;}}f+=3;}
r13=t;
if(r13===k8){break S0B39;
}
r12=r12+1;
r15=r13;
r19=g[k16];
r14=null;
if(!(typeof r15!=="number")&&(t=remainder(r15,(4)))-t===0){}else {m.fuel=f-15|0;t=k47(m,d+1,r15,4);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k46,[r15,4]);if(m.signal===1){t=null;r14=m.catch(k1,887);f=m.fuel;}if(f<67){s=22;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=15;}
r21=t;
if(!(r14===null)){f=f-17|0;break S0B38;
}
if(!(typeof r21!=="number")&&(t=(3)+r21)-t===0){}else {m.fuel=f-20|0;t=k49(m,d+1,3,r21);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k48,[3,r21]);if(m.signal===1){t=null;r14=m.catch(k1,922);f=m.fuel;}if(f<67){s=23;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=20;}
r20=t;
if(!(r14===null)){f=f-22|0;break S0B38;
}
if(!(r19===null||r19.fn===undefined)&&((u=r19.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k19(new t.heir[k20](),t,t.flags&576&&t.proto!==null?512:0,r19);}else {m.fuel=f-25|0;t=k21(m,d+1,r19);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k18,[r19]);if(m.signal===1){t=null;r14=m.catch(k1,965);f=m.fuel;}if(f<67){s=24;z0=t;z1=r20;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=25;}
r16=t;
if(!(r14===null)){f=f-27|0;break S0B38;
}
P0:{H0:{a3=r20;a1=r16;I1:{
b1=a1;I2:{
if(!(b1===null||b1.props===undefined)&&(b1.flags&32)===0&&b1.props[k52]===undefined&&(b1.flags&1)===0&&(m.room-=94)>=0){b1.props[k52]=null;}else {m.fuel=f-39|0;t=k53(m,d+3,b1,k51,null);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k50,[b1,k51,null]);{if(m.signal===1){m.leave(k4,3157);m.leave(k6,3303);break H0;}{s=25;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=a3;z10=a1;break E;}}}f+=39;}
t=null;break I2;
}
if(!(a1===null||a1.props===undefined)&&(a1.flags&32)===0&&a1.props[k52]!==undefined){a1.props[k52]=a3;}else {m.fuel=f-44|0;t=k55(m,d+2,a1,k51,a3);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k54,[a1,k51,a3]);{if(m.signal===1){m.leave(k6,3367);break H0;}{s=26;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}f+=44;}
t=null;break I1;
}f=f-45|0;break P0;}t=null;r14=m.catch(k1,1004);f=m.fuel;}
if(f<67)return X(m,d,f,27,r16,r15,r14,r12,r11,r9,r8,r7);
if(!(r14===null)){f=f-2|0;break S0B38;
}
if(!(r16===null||r16.props===undefined)&&r16.props.describe===undefined&&(r16.flags&1)===0&&(t=r16.proto?.heir.describe)?.isClosure){}else if(!(r16===null||r16.length===undefined)&&r16.attached===undefined&&(t=m.realm?.prototypes.Array.heir.describe)?.isClosure){}else if(!(r16===null||r16.props===undefined)&&(t=r16.props.describe)?.isClosure){}else if(!(r16===null||r16.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.describe)?.isClosure){}else {m.fuel=f-6|0;t=k58(m,d+1,r16,k57);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r16,k57]);if(m.signal===1){t=null;r14=m.catch(k1,1057);f=m.fuel;}if(f<67){s=28;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=6;}
r21=t;
if(!(r14===null)){f=f-8|0;break S0B38;
}
if(r21===null||r21.fn===undefined)return X(m,d,f,29,r21,r16,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-10|0;t=(r21.fn.code??callSlowly)(m,d+1,r21,r16,0);
if((f=m.fuel)<67){if(m.signal===1){t=null;r14=m.catch(k1,1078);f=m.fuel;}if(f<67){s=30;z0=t;z1=r15;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}
r20=t;
if(!(r14===null)){f=f-2|0;break S0B38;
}
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k19(new k60(),t.prototypes.Object,0,null);}else {m.fuel=f-6|0;t=k61(m,d+1,2);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k59,[2]);if(m.signal===1){t=null;r14=m.catch(k1,1120);f=m.fuel;}if(f<67){s=31;z0=t;z1=r20;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=6;}
r19=t;
if(!(r14===null)){f=f-8|0;break S0B38;
}
if(!(r19===null||r19.props===undefined)&&(r19.flags&-513)===0&&r19.descriptors===null&&(m.room-=48)>=0){r19.props.text=r20;}else {m.fuel=f-12|0;t=k64(m,d+1,r19,k63,r20);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k62,[r19,k63,r20]);if(m.signal===1){t=null;r14=m.catch(k1,1167);f=m.fuel;}if(f<67){s=32;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=12;}
if(!(r14===null)){f=f-14|0;break S0B38;
}
if(!(r19===null||r19.props===undefined)&&(r19.flags&-513)===0&&r19.descriptors===null&&(m.room-=48)>=0){r19.props.i=r15;}else {m.fuel=f-18|0;t=k64(m,d+1,r19,k65,r15);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k62,[r19,k65,r15]);if(m.signal===1){t=null;r14=m.catch(k1,1213);f=m.fuel;}if(f<67){s=33;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=18;}
if(!(r14===null)){f=f-20|0;break S0B38;
}
if(r19!==null&&r19!==k67){}else {m.fuel=f-23|0;t=k68(m,d+1,r19);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k66,[r19]);if(m.signal===1){t=null;r14=m.catch(k1,1260);f=m.fuel;}if(f<67){s=34;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=23;}
if(!(r14===null)){f=f-25|0;break S0B38;
}
if((m.room-=224)<0)return X(m,d,f,35,r19,r15,r14,r12,r11,r9,r8,r7);
r4=new StringObject(k69,4,false);
m.fuel=f-30|0;t=k71(m,d+1,r4);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k70,[r4]);if(m.signal===1){t=null;r14=m.catch(k1,1311);f=m.fuel;}if(f<67){s=36;z0=t;z1=[];z2=r19;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}
r22=t;
r5=r14===null;
r21=[];
if(!(r5)){f=f-2|0;break S0B38;
}
r5=r21.length;
if(r5===r21.length&&r5<67108864&&(m.room-=16)>=0)r21[r5]=r22;else{m.fuel=f-4|0;t=ArrayInsert(m,r21,r5,r22);if((f=m.fuel)<67){s=37;z0=t;z1=r22;z2=r21;z3=r19;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;z11=r5;break E;}f+=4;}
if(!(r19===null||r19.props===undefined)&&(t=r19.props.text)!==undefined){}else if(!(r19===null||r19.fn===undefined)&&(t=r19.attached?.props.text)!==undefined){}else {m.fuel=f-8|0;t=k38(m,d+1,r19,k63);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k36,[r19,k63]);if(m.signal===1){t=null;r14=m.catch(k1,1362);f=m.fuel;}if(f<67){s=38;z0=t;z1=r21;z2=r19;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=8;}
r23=t;
if(!(r14===null)){f=f-10|0;break S0B38;
}
r17=r23;
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k19(new k60(),t.prototypes.Object,0,null);}else {m.fuel=f-15|0;t=k61(m,d+1,0);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k59,[0]);if(m.signal===1){t=null;r14=m.catch(k1,1407);f=m.fuel;}if(f<67){s=39;z0=t;z1=r21;z2=r19;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=15;}
r22=t;
if(!(r14===null)){f=f-17|0;break S0B38;
}
m.fuel=f-20|0;t=k73(m,d+1,r22,r19,r21);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k72,[r22,r19,r21]);if(m.signal===1){t=null;r14=m.catch(k1,1446);f=m.fuel;}if(f<67){s=40;z0=t;z1=r22;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}
if(!(r14===null)){f=f-2|0;break S0B38;
}
r18=r22;
if(!(r7===null||r7.props===undefined)&&r7.props.set===undefined&&(r7.flags&1)===0&&(t=r7.proto?.heir.set)?.isClosure){}else if(!(r7===null||r7.length===undefined)&&r7.attached===undefined&&(t=m.realm?.prototypes.Array.heir.set)?.isClosure){}else if(!(r7===null||r7.props===undefined)&&(t=r7.props.set)?.isClosure){}else if(!(r7===null||r7.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.set)?.isClosure){}else {m.fuel=f-7|0;t=k58(m,d+1,r7,k74);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r7,k74]);if(m.signal===1){t=null;r14=m.catch(k1,1497);f=m.fuel;}if(f<67){s=41;z0=t;z1=r18;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=7;}
r19=t;
if(!(r14===null)){f=f-9|0;break S0B38;
}
if(!(r7===null||r7.props===undefined)&&r7.props.get===undefined&&(r7.flags&1)===0&&(t=r7.proto?.heir.get)?.isClosure){}else if(!(r7===null||r7.length===undefined)&&r7.attached===undefined&&(t=m.realm?.prototypes.Array.heir.get)?.isClosure){}else if(!(r7===null||r7.props===undefined)&&(t=r7.props.get)?.isClosure){}else if(!(r7===null||r7.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.get)?.isClosure){}else {m.fuel=f-13|0;t=k58(m,d+1,r7,k75);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r7,k75]);if(m.signal===1){t=null;r14=m.catch(k1,1544);f=m.fuel;}if(f<67){s=42;z0=t;z1=r19;z2=r18;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=13;}
r21=t;
if(!(r14===null)){f=f-15|0;break S0B38;
}
if(r21===null||r21.fn===undefined)return X(m,d,f,43,r21,r19,r18,r17,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-17|0;t=(r21.fn.code??callSlowly)(m,d+1,r21,r7,1,r17);
if((f=m.fuel)<67){if(m.signal===1){t=null;r14=m.catch(k1,1565);f=m.fuel;}if(f<67){s=44;z0=t;z1=r19;z2=r18;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}
r20=t;
if(!(r14===null)){f=f-2|0;break S0B38;
}
{t=r20===null||r20===k67;}
r21=t;
if(!(r14===null)){f=f-7|0;break S0B38;
}
S0B24:{
if(!(r21)){f=f-8|0;break S0B24;
}
f=f-9|0;r20=0;break S0B24;
}
if(!(r18===null||r18.props===undefined)&&(t=r18.props.i)!==undefined){}else if(!(r18===null||r18.fn===undefined)&&(t=r18.attached?.props.i)!==undefined){}else {m.fuel=f-4|0;t=k38(m,d+1,r18,k65);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k36,[r18,k65]);if(m.signal===1){t=null;r14=m.catch(k1,1658);f=m.fuel;}if(f<67){s=45;z0=t;z1=r20;z2=r19;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=4;}
r21=t;
if(!(r14===null)){f=f-6|0;break S0B38;
}
if(!(typeof r20!=="number")&&!(typeof r21!=="number")&&(t=r20+r21)-t===0){}else if(!(r20===null||r20.scalars===undefined)&&!(r21===null||r21.scalars===undefined)&&(t=""+r20.text,u=""+r21.text,u.length<8||t.length<8)&&t.length+u.length<1048576&&(m.room-=112)>=0){t=new StringObject(t+u,r20.scalars+r21.scalars,true);}else {m.fuel=f-9|0;t=k49(m,d+1,r20,r21);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k48,[r20,r21]);if(m.signal===1){t=null;r14=m.catch(k1,1693);f=m.fuel;}if(f<67){s=46;z0=t;z1=r19;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=9;}
r20=t;
if(!(r14===null)){f=f-11|0;break S0B38;
}
if(r19===null||r19.fn===undefined)return X(m,d,f,47,r20,r19,r17,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-13|0;t=(r19.fn.code??callSlowly)(m,d+1,r19,r7,2,r17,r20);
if((f=m.fuel)<67){if(m.signal===1){t=null;r14=m.catch(k1,1714);f=m.fuel;}if(f<67){s=48;z0=t;z1=r17;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}
if(!(r14===null)){f=f-2|0;break S0B38;
}
if(!(typeof r15!=="number")&&(t=remainder(r15,(100)))-t===0){}else {m.fuel=f-6|0;t=k47(m,d+1,r15,100);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k46,[r15,100]);if(m.signal===1){t=null;r14=m.catch(k1,1755);f=m.fuel;}if(f<67){s=49;z0=t;z1=r17;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=6;}
r20=t;
if(!(r14===null)){f=f-8|0;break S0B38;
}
S0B36:{
if(!(r20===0)){f=f-11|0;break S0B36;
}
if(r8.attached===undefined&&(t=m.realm?.prototypes.Array.heir.push)?.isClosure){}else {m.fuel=f-15|0;t=k58(m,d+1,r8,k77);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r8,k77]);if(m.signal===1){t=null;r14=m.catch(k1,1817);f=m.fuel;}if(f<67){s=50;z0=t;z1=r17;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=15;}
r19=t;
if(!(r14===null)){f=f-17|0;break S0B38;
}
r21=g[k78];
if(!(r17===null||r17.props===undefined)&&r17.props.replace===undefined&&(r17.flags&1)===0&&(t=r17.proto?.heir.replace)?.isClosure){}else if(!(r17===null||r17.length===undefined)&&r17.attached===undefined&&(t=m.realm?.prototypes.Array.heir.replace)?.isClosure){}else if(!(r17===null||r17.props===undefined)&&(t=r17.props.replace)?.isClosure){}else if(!(r17===null||r17.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.replace)?.isClosure){}else {m.fuel=f-22|0;t=k58(m,d+1,r17,k79);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r17,k79]);if(m.signal===1){t=null;r14=m.catch(k1,1892);f=m.fuel;}if(f<67){s=51;z0=t;z1=r21;z2=r19;z3=r17;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=22;}
r23=t;
if(!(r14===null)){f=f-24|0;break S0B38;
}
O:{G:{if((m.room-=96)<0)break G;
r24=new StringObject(k80,1,false);
if(r23===null||r23.fn===undefined)break G;
break O;}return X(m,d,f,52,r23,r21,r19,r17,r14,r12,r11,r9,r8,r7);}
m.fuel=f-27|0;t=(r23.fn.code??callSlowly)(m,d+1,r23,r17,2,r9,r24);
if((f=m.fuel)<67){if(m.signal===1){t=null;r14=m.catch(k1,1920);f=m.fuel;}if(f<67){s=53;z0=t;z1=r21;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}
r22=t;
if(!(r14===null)){f=f-2|0;break S0B38;
}
if(!(r21===null||r21.fn===undefined)&&((u=r21.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k19(new t.heir[k20](),t,t.flags&576&&t.proto!==null?512:0,r21);}else {m.fuel=f-5|0;t=k21(m,d+1,r21);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k18,[r21]);if(m.signal===1){t=null;r14=m.catch(k1,1965);f=m.fuel;}if(f<67){s=54;z0=t;z1=r22;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=5;}
r20=t;
if(!(r14===null)){f=f-7|0;break S0B38;
}
P0:{H0:{a3=r22;a1=r20;I1:{
S1B2:{
if(!(a1===null||a1.props===undefined)&&((-2))<0){t=a1.data;}else if(((-2))>=0){t=null;}else {m.fuel=f-14|0;t=k83(m,d+2,a1,(-2));if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k82,[a1,(-2)]);{if(m.signal===1){m.leave(k81,20542);break H0;}{s=55;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=a3;break E;}}}f+=14;}
a8=t;
a11=a8;
{t=a11===null||a11===k67;}
if(!(t)){f=f-21|0;break S1B2;
}
a11=g[k84];
f=f-22|0;break S1B2;
}
b4=a3;b3=a11;I2:{
S2B2:{
if(!(b3===null||b3.fn===undefined)&&((u=b3.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k19(new t.heir[k20](),t,t.flags&576&&t.proto!==null?512:0,b3);}else {m.fuel=f-5|0;t=k21(m,d+3,b3);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k18,[b3]);{if(m.signal===1){m.leave(k85,24142);m.leave(k81,20647);break H0;}{s=56;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b4;break E;}}}f+=5;}
b9=t;
if(!(b9===null||b9.props===undefined)&&(b9.flags&32)===0&&b9.props[k87]===undefined&&(b9.flags&1)===0&&(m.room-=48)>=0){b9.props[k87]=true;}else {m.fuel=f-10|0;t=k53(m,d+3,b9,k86,true);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k50,[b9,k86,true]);{if(m.signal===1){m.leave(k85,24205);m.leave(k81,20647);break H0;}{s=57;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;z10=b4;break E;}}}f+=10;}
if(b4===null){f=f-12|0;break S2B2;
}
if(!(b4===null||b4.scalars===undefined)){t=b4;}else if(!(typeof b4!=="number")&&(m.room-=146)>=0){t=new StringObject(t=""+b4,t.length,false);}else {m.fuel=f-15|0;t=k89(m,d+3,b4);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k88,[b4]);{if(m.signal===1){m.leave(k85,24243);m.leave(k81,20647);break H0;}{s=58;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}f+=15;}
b10=t;
if((m.room-=96)<0)return X(m,d,f,59,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
b7=new StringObject(k91,7,false);
m.fuel=f-20|0;t=k92(m,d+3,b9,b7,b10,6,null);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k90,[b9,b7,b10,6,null]);{if(m.signal===1){m.leave(k85,24289);m.leave(k81,20647);break H0;}{s=60;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
break S2B2;
}
S2B5:{
{t=false;}
if(!(t)){f=f-4|0;break S2B5;
}
if((m.room-=96)<0)return X(m,d,f,61,r20,r19,r14,r12,r11,r9,r8,r7,b9);
b7=new StringObject(k95,5,false);
m.fuel=f-8|0;t=k96(m,d+3,null,b7);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k94,[null,b7]);{if(m.signal===1){m.leave(k85,24359);m.leave(k81,20647);break H0;}{s=62;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
b10=t;
if(typeof b10!=="boolean")return X(m,d,f,63,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
if(!(b10)){f=f-1|0;break S2B5;
}
m.fuel=f-5|0;t=k38(m,d+3,null,k97);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k36,[null,k97]);{if(m.signal===1){m.leave(k85,24400);m.leave(k81,20647);break H0;}{s=64;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
b10=t;
if((m.room-=96)<0)return X(m,d,f,65,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
b7=new StringObject(k95,5,false);
m.fuel=f-5|0;t=k92(m,d+3,b9,b7,b10,6,null);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k90,[b9,b7,b10,6,null]);{if(m.signal===1){m.leave(k85,24445);m.leave(k81,20647);break H0;}{s=66;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
break S2B5;
}
t=b9;break I2;
}
a10=t;
if(a10===null){if((m.room-=192)<0)return X(m,d,f,69,r20,r19,r14,r12,r11,r9,r8,r7);
a13=new StringObject(k102,14,false);
a6=new StringObject(k103,81,false);
m.fuel=f-12|0;t=k101(m,d+2,a13,a6);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k100,[a13,a6]);{if(m.signal===1){m.leave(k81,20954);break H0;}{s=70;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}
t=null;break I1;
}
{t=a10?.props!==undefined||a10?.length!==undefined||a10?.isClosure!==undefined;}
if(t){t=a10;f=f-7|0;break I1;
}
if((m.room-=192)<0)return X(m,d,f,67,r20,r19,r14,r12,r11,r9,r8,r7);
a12=new StringObject(k98,9,false);
a6=new StringObject(k99,56,false);
m.fuel=f-12|0;t=k101(m,d+2,a12,a6);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k100,[a12,a6]);{if(m.signal===1){m.leave(k81,20797);break H0;}{s=68;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}
t=null;break I1;
}f=f-1|0;break P0;}t=null;r14=m.catch(k1,2022);f=m.fuel;}
r23=t;
if(f<67)return X(m,d,f,71,r23,r20,r19,r14,r12,r11,r9,r8,r7);
if(!(r14===null)){f=f-2|0;break S0B38;
}
if(!(r23!==null)){t=r20;}else if(!(r23===null||r23.props===undefined)){t=r23;}else if(!(r23===null||r23.length===undefined)){t=r23;}else {m.fuel=f-5|0;t=k27(m,d+1,r23,r20);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k26,[r23,r20]);if(m.signal===1){t=null;r14=m.catch(k1,2066);f=m.fuel;}if(f<67){s=72;z0=t;z1=r19;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=5;}
r20=t;
if(!(r14===null)){f=f-7|0;break S0B38;
}
if(r19===null||r19.fn===undefined)return X(m,d,f,73,r20,r19,r14,r12,r11,r9,r8,r7);
m.fuel=f-9|0;t=(r19.fn.code??callSlowly)(m,d+1,r19,r8,1,r20);
if((f=m.fuel)<67){if(m.signal===1){t=null;r14=m.catch(k1,2087);f=m.fuel;}if(f<67){s=74;z0=t;z1=r14;z2=r12;z3=r11;z4=r9;z5=r8;z6=r7;break E;}}
if(!(r14===null)){f=f-2|0;break S0B38;
}
f=f-2|0;break S0B36;
}
f=f-2|0;continue S0L3;
}
}
if(!(r11===null||r11.length===undefined)){}else {m.fuel=f-4|0;t=k105(m,d+1,r11,2);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k104,[r11,2]);{s=75;z0=t;z1=r14;break E;}}f+=4;}
m.fuel=f-5|0;t=Throw(m,r14);if((f=m.fuel)<67){s=76;z0=t;z1=r14;break E;}
}
if((m.room-=128)<0)return X(m,d,f,77,r8,r7);
if(!(r7===null||r7.props===undefined)&&r7.props.values===undefined&&(r7.flags&1)===0&&(t=r7.proto?.heir.values)?.isClosure){}else if(!(r7===null||r7.length===undefined)&&r7.attached===undefined&&(t=m.realm?.prototypes.Array.heir.values)?.isClosure){}else if(!(r7===null||r7.props===undefined)&&(t=r7.props.values)?.isClosure){}else if(!(r7===null||r7.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.values)?.isClosure){}else {m.fuel=f-11|0;t=k58(m,d+1,r7,k106);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r7,k106]);{s=78;z0=t;z1=[];z2=r8;z3=r7;break E;}}f+=11;}
r12=t;
if(r12===null||r12.fn===undefined)return X(m,d,f,79,r12,[],r8,r7);
m.fuel=f-13|0;t=(r12.fn.code??callSlowly)(m,d+1,r12,r7,0);
if((f=m.fuel)<67){{s=80;z0=t;z1=[];z2=r8;break E;}}
r11=t;
if(!(r11===null||r11.length===undefined)&&r11.attached===undefined){t=r11;}else {m.fuel=f-3|0;t=k42(m,d+1,r11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k41,[r11]);{s=81;z0=t;z1=[];z2=r8;break E;}}f+=3;}
r12=t;
r10=[];
m.fuel=f-6|0;t=k108(m,d+1,r10,r12);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k107,[r10,r12]);{s=82;z0=t;z1=r10;z2=r8;break E;}}
if(r10.attached===undefined&&(t=m.realm?.prototypes.Array.heir.sort)?.isClosure){}else {m.fuel=f-4|0;t=k58(m,d+1,r10,k109);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r10,k109]);{s=83;z0=t;z1=r10;z2=r8;break E;}}f+=4;}
r11=t;
O:{G:{if((m.room-=96)<0)break G;
r12=new Closure(k110,null,null,null,null);
if(r11===null||r11.fn===undefined)break G;
break O;}return X(m,d,f,84,r11,r10,r8);}
if(r11.fn===k112){a3=r12;a1=r10;I1:{
b3=a3;I2:{
S2B3:{
{t=true;}
if(t){f=f-16|0;break S2B3;
}
if((m.room-=192)<0)return X(m,d,f,85,r8,a3,a1);
b7=new StringObject(k98,9,false);
b5=new StringObject(k114,62,false);
m.fuel=f-21|0;t=k101(m,d+3,b7,b5);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k100,[b7,b5]);{s=86;z0=t;z1=r8;z2=a3;z3=a1;break E;}}
break S2B3;
}
t=null;break I2;
}
b3=a1;I2:{
S2B3:{
if(b3.attached===undefined){t=true;}else {t=b3.length!==undefined&&b3.attached==null;}
if(!(t)){c3=b3;I3:{
S3B2:{
e3=c3;I4:{
S4B2:{
{t=false;}
if(!(t)){f=f-15|0;break S4B2;
}
if((m.room-=192)<0)return X(m,d,f,87,r8,a3,a1,c3,e3);
e7=new StringObject(k98,9,false);
e5=new StringObject(k120,42,false);
m.fuel=f-20|0;t=k101(m,d+5,e7,e5);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k100,[e7,e5]);{s=88;z0=t;z1=r8;z2=a3;z3=a1;z4=c3;z5=e3;break E;}}
break S4B2;
}
t=e3;break I4;
}
c9=t;
{t=true;}
if(t){f=f-5|0;break S3B2;
}
if((m.room-=192)<0)return X(m,d,f,89,r8,a3,a1,c3);
c7=new StringObject(k121,32,false);
c5=new StringObject(k122,24,false);
m.fuel=f-10|0;t=k124(m,d+4,c7,c5);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k123,[c7,c5]);{s=90;z0=t;z1=r8;z2=a3;z3=a1;z4=c3;break E;}}
break S3B2;
}
t=c3;break I3;
}
b8=t;
c3=b8;I3:{
e3=c3;I4:{
S4B2:{
{t=false;}
if(!(t)){f=f-9|0;break S4B2;
}
if((m.room-=192)<0)return X(m,d,f,91,r8,a3,a1,e3);
e7=new StringObject(k98,9,false);
e5=new StringObject(k120,42,false);
m.fuel=f-14|0;t=k101(m,d+5,e7,e5);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k100,[e7,e5]);{s=92;z0=t;z1=r8;z2=a3;z3=a1;z4=e3;break E;}}
break S4B2;
}
t=e3;break I4;
}
c8=t;
{t=c8.length;}
c8=t;
{t=Math.trunc(c8);}
c7=t;
{t=Math.min(c7,(9007199254740991));}
c10=t;
{t=Math.max((0),c10);}
c8=t;
t=c8;break I3;
}
b7=t;
f=f-16|0;break S2B3;
}
{t=b3.length;}
b7=t;
f=f-11|0;break S2B3;
}
t=b7;break I2;
}
a8=t;
b5=a3;b4=a8;b3=a1;I2:{
if((m.room-=128)<0)return X(m,d,f,93,r8,b5,b4,b3);
b9=[];
b4=+b4;
f=f-6|0;b10=0;b11=0;S2B8:{
S2L1:for(;;){
if(f<1067&&((F=f,M=m,t=`${P}`,f=F,t))){s=114;z0=r8;z1=b11;z2=b10;z3=b9;z4=b5;z5=b4;z6=b3;break E;}
{t=b11<b4;}
if(!(t)){break S2B8;
}
S2B4:{
if((t=b3[b11])!==undefined&&t!==k44){}else {m.fuel=f-7|0;t=k132(m,d+3,b3,b11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k131,[b3,b11]);{s=115;z0=t;z1=r8;z2=b11;z3=b10;z4=b9;z5=b5;z6=b4;z7=b3;break E;}}f+=7;}
b12=t;
if(b12===null){f=f-9|0;break S2B4;
}
{t=b9.length;}
b13=t;
if(b9.attached===undefined&&b9[b13]!==undefined){b9[b13]=b12;}else if(b9.attached===undefined&&b13===b9.length&&b13<67108864&&(m.room-=16)>=0){b9[b13]=b12;}else {m.fuel=f-15|0;t=k134(m,d+3,b9,b13,b12);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k133,[b9,b13,b12]);{s=116;z0=t;z1=r8;z2=b12;z3=b11;z4=b10;z5=b9;z6=b5;z7=b4;z8=b3;break E;}}f+=15;}
f=f-15|0;break S2B4;
}
S2B7:{
S2B6:{
if(!(b12===null)){f=f-2|0;break S2B6;
}
m.fuel=f-5|0;t=k96(m,d+3,b3,b11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k94,[b3,b11]);{s=117;z0=t;z1=r8;z2=b11;z3=b10;z4=b9;z5=b5;z6=b4;z7=b3;break E;}}
b13=t;
if(typeof b13!=="boolean")return X(m,d,f,118,r8,b13,b11,b10,b9,b5,b4,b3);
if(!(b13)){f=f-1|0;break S2B7;
}
f=f-1|0;break S2B6;
}
{t=b10+1;}
b10=t;
f=f-3|0;break S2B7;
}
{t=b11+1;}
b11=t;
f=f-4|0;continue S2L1;
}
}
f=f-6|0;S2B11:{
b11=b5;
{t=false;}
if(!(t)){f=f-5|0;break S2B11;
}
b11=g[k136];
f=f-6|0;break S2B11;
}
m.fuel=f-2|0;t=(k137.code??callSlowly)(m,d+3,k137,null,null,b9,b11);
if((f=m.fuel)<67){{s=119;z0=t;z1=r8;z2=b10;z3=b9;z4=b4;z5=b3;break E;}}
{t=b4<(2);}
if(!(t)){b10=+b10;
f=f-6|0;b11=0;S2B17:{
S2L15:for(;;){
if(f<1067&&((F=f,M=m,t=`${P}`,f=F,t))){s=125;z0=r8;z1=b11;z2=b10;z3=b9;z4=b4;z5=b3;break E;}
{t=b11<b10;}
if(!(t)){break S2B17;
}
if((t=b9[b11])!==undefined&&t!==k44){}else {m.fuel=f-7|0;t=k132(m,d+3,b9,b11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k131,[b9,b11]);{s=126;z0=t;z1=r8;z2=b11;z3=b10;z4=b9;z5=b4;z6=b3;break E;}}f+=7;}
b12=t;
if(b3.attached===undefined&&b3[b11]!==undefined){b3[b11]=b12;}else if(b3.attached===undefined&&b11===b3.length&&b11<67108864&&(m.room-=16)>=0){b3[b11]=b12;}else {m.fuel=f-10|0;t=k134(m,d+3,b3,b11,b12);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k133,[b3,b11,b12]);{s=127;z0=t;z1=r8;z2=b11;z3=b10;z4=b9;z5=b4;z6=b3;break E;}}f+=10;}
{t=b11+1;}
b11=t;
f=f-14|0;continue S2L15;
}
}
b11=b10;
b11=+b11;
b4=+b4;
f=f-5|0;S2B20:{
S2L18:for(;;){
if(f<1067&&((F=f,M=m,t=`${P}`,f=F,t))){s=123;z0=r8;z1=b11;z2=b4;z3=b3;break E;}
{t=b11<b4;}
if(!(t)){break S2B20;
}
m.fuel=f-7|0;t=k139(m,d+3,b3,b11);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k138,[b3,b11]);{s=124;z0=t;z1=r8;z2=b11;z3=b4;z4=b3;break E;}}
{t=b11+1;}
b11=t;
f=f-4|0;continue S2L18;
}
}
t=b3;break I2;
}
t=b3;f=f-1|0;break I2;
}
a7=t;
t=a7;break I1;
}f=f-6|0;}else
{m.fuel=f-8|0;t=(r11.fn.code??callSlowly)(m,d+1,r11,r10,1,r12);if((f=m.fuel)<67){{s=128;z0=t;z1=r8;break E;}}}
r10=t;
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k19(new k60(),t.prototypes.Object,0,null);}else {m.fuel=f-4|0;t=k61(m,d+1,0);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k59,[0]);{s=129;z0=t;z1=r10;z2=r8;break E;}}f+=4;}
r12=t;
if(!(r10===null||r10.props===undefined)&&r10.props.join===undefined&&(r10.flags&1)===0&&(t=r10.proto?.heir.join)?.isClosure){}else if(!(r10===null||r10.length===undefined)&&r10.attached===undefined&&(t=m.realm?.prototypes.Array.heir.join)?.isClosure){}else if(!(r10===null||r10.props===undefined)&&(t=r10.props.join)?.isClosure){}else if(!(r10===null||r10.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.join)?.isClosure){}else {m.fuel=f-8|0;t=k58(m,d+1,r10,k140);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r10,k140]);{s=130;z0=t;z1=r12;z2=r10;z3=r8;break E;}}f+=8;}
r15=t;
if(r15===null||r15.fn===undefined)return X(m,d,f,131,r15,r12,r10,r8);
if(r15.fn===k142){a1=r10;I1:{
b3=a1;I2:{
S2B3:{
if(!(b3===null||b3.length===undefined)&&b3.attached===undefined){t=true;}else {t=b3?.length!==undefined&&b3.attached==null;}
if(!(t)){m.fuel=f-18|0;t=(k125.code??callSlowly)(m,d+3,k125,null,null,b3);
if((f=m.fuel)<67){{s=133;z0=t;z1=r12;z2=r8;z3=a1;break E;}}
b7=t;
break S2B3;
}
if(!(b3===null||b3.length===undefined)){t=b3.length;}else if(!(b3===null||b3.scalars===undefined)){t=b3.text.length;}else if(!(b3===null||b3.elements===undefined)){t=b3.elements.length;}else {m.fuel=f-19|0;t=k143(m,d+3,b3);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k117,[b3]);{s=132;z0=t;z1=r12;z2=r8;z3=a1;break E;}}f+=19;}
b7=t;
f=f-20|0;break S2B3;
}
t=b7;break I2;
}
a7=t;
if((m.room-=96)<0)return X(m,d,f,134,r12,r8,a7,a1);
a8=new StringObject(k144,1,false);
f=f-5|0;S1B4:{
{t=a1?.length!==undefined;}
if(!(t)){f=f-4|0;a9=false;break S1B4;
}
if(!(a1===null||a1.length===undefined)){t=a1.length;}else if(!(a1===null||a1.scalars===undefined)){t=a1.text.length;}else if(!(a1===null||a1.elements===undefined)){t=a1.elements.length;}else {m.fuel=f-7|0;t=k143(m,d+2,a1);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k117,[a1]);{s=135;z0=t;z1=r12;z2=r8;z3=a8;z4=a7;z5=a1;break E;}}f+=7;}
a10=t;
if(!(typeof a10!=="number")&&!(typeof a7!=="number")){t=a10===a7;}else if(!(a10===null||a10.scalars===undefined)&&!(a7===null||a7.scalars===undefined)&&((t=a7.text.length)<8||t!==a10.text.length)){t=a10.text===a7.text;}else if(!(a10===null||a10.props===undefined)){t=a10===a7;}else if(a10?.scalars===undefined&&a10?.key===undefined&&a10!==k147){t=a10===a7;}else {m.fuel=f-10|0;t=k148(m,d+2,a10,a7);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k146,[a10,a7]);{s=136;z0=t;z1=r12;z2=r8;z3=a8;z4=a7;z5=a1;break E;}}f+=10;}
a9=t;
f=f-10|0;break S1B4;
}
S1B7:{
if(!(typeof a9!=="boolean")){t=a9;}else if(typeof a9==="object"&&a9?.scalars===undefined){t=a9!==null&&a9!==k67&&a9!==k147;}else if(!(typeof a9!=="number")){t=a9!==0;}else if(!(a9===null||a9.scalars===undefined)){t=a9.scalars!==0;}else {m.fuel=f-3|0;t=k150(m,d+2,a9);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k149,[a9]);{s=137;z0=t;z1=r12;z2=r8;z3=a8;z4=a7;z5=a1;break E;}}f+=3;}
a11=t;
if(typeof a11!=="boolean")return X(m,d,f,138,r12,r8,a11,a8,a7,a1);
if(!(a11)){f=f-5|0;a10=null;break S1B7;
}
m.fuel=f-7|0;t=k152(m,d+2,a1,a8);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k151,[a1,a8]);{s=139;z0=t;z1=r12;z2=r8;z3=a8;z4=a7;z5=a1;break E;}}
a10=t;
f=f-1|0;break S1B7;
}
S1B9:{
{t=a10===null||a10===k67;}
if(!(t)){f=f-4|0;break S1B9;
}
m.fuel=f-8|0;t=(k153.code??callSlowly)(m,d+2,k153,null,4,a1,a7,a8,false,null,null);
if((f=m.fuel)<67){{s=140;z0=t;z1=r12;z2=r8;break E;}}
a10=t;
break S1B9;
}
t=a10;break I1;
}f=f-1|0;}else
{m.fuel=f-10|0;t=(r15.fn.code??callSlowly)(m,d+1,r15,r10,0);if((f=m.fuel)<67){{s=141;z0=t;z1=r12;z2=r8;break E;}}}
r14=t;
if(r8.attached===undefined&&(t=m.realm?.prototypes.Array.heir.join)?.isClosure){}else {m.fuel=f-4|0;t=k58(m,d+1,r8,k140);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k56,[r8,k140]);{s=142;z0=t;z1=r14;z2=r12;z3=r8;break E;}}f+=4;}
r16=t;
if(r16===null||r16.fn===undefined)return X(m,d,f,143,r16,r14,r12,r8);
m.fuel=f-6|0;t=(r16.fn.code??callSlowly)(m,d+1,r16,r8,0);
if((f=m.fuel)<67){{s=144;z0=t;z1=r14;z2=r12;break E;}}
r15=t;
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k19(new k60(),t.prototypes.Object,0,null);}else {m.fuel=f-4|0;t=k61(m,d+1,2);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k59,[2]);{s=145;z0=t;z1=r15;z2=r14;z3=r12;break E;}}f+=4;}
r13=t;
if(!(r13===null||r13.props===undefined)&&(r13.flags&-513)===0&&r13.descriptors===null&&(m.room-=48)>=0){r13.props.totals=r14;}else {m.fuel=f-8|0;t=k64(m,d+1,r13,k154,r14);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k62,[r13,k154,r14]);{s=146;z0=t;z1=r15;z2=r13;z3=r12;break E;}}f+=8;}
if(!(r13===null||r13.props===undefined)&&(r13.flags&-513)===0&&r13.descriptors===null&&(m.room-=48)>=0){r13.props.faults=r15;}else {m.fuel=f-12|0;t=k64(m,d+1,r13,k155,r15);if((f=m.fuel)<67){if(m.signal!==0)stopDirect(m,k62,[r13,k155,r15]);{s=147;z0=t;z1=r13;z2=r12;break E;}}f+=12;}
m.fuel=f-16|0;t=(k156.code??callSlowly)(m,d+1,k156,null,2,r12,r13,null,null,null,null);
if((f=m.fuel)<67){{s=148;z0=t;break E;}}
r11=t;
m.fuel=f-4|0;t=(k157.code??callSlowly)(m,d+1,k157,null,1,r11,null,null,null,null,null);
if((f=m.fuel)<67){{s=149;z0=t;break E;}}
m.fuel=f-1|0;return null;
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7,z8,z9,z10,z11);
})))(X,H.refuel,H.StringObject,K[2],K[3],H.Closure,K[4],K[5],K[6],K[9],K[8],H.stopDirect,K[7],K[10],K[11],K[13],K[12],K[14],K[15],K[16],K[17],K[19],K[20],K[21],K[18],K[24],K[23],K[25],H.callSlowly,K[27],K[26],K[28],K[29],K[30],K[33],K[32],K[35],K[38],K[37],K[36],K[40],K[39],K[0],K[42],K[41],K[44],K[45],K[43],H.remainder,K[47],K[46],K[1],K[49],K[48],K[52],K[53],K[51],K[50],K[55],K[54],K[58],K[57],K[56],K[60],K[61],K[59],K[64],K[63],K[62],K[65],K[67],K[68],K[66],K[69],K[71],K[70],H.ArrayInsert,K[73],K[72],K[74],K[75],K[77],K[78],K[79],K[80],K[83],K[82],K[81],K[84],K[85],K[87],K[86],K[89],K[88],K[91],K[92],K[90],K[95],K[96],K[94],K[97],K[102],K[103],K[101],K[100],K[98],K[99],K[105],K[104],H.Throw,K[106],K[108],K[107],K[109],K[110],K[112],K[114],K[120],K[121],K[122],K[124],K[123],K[132],K[131],K[134],K[133],K[136],K[137],K[139],K[138],K[140],K[142],K[125],K[143],K[117],K[144],K[147],K[148],K[146],K[150],K[149],K[152],K[151],K[153],K[154],K[155],K[156],K[157]);
},
sites: [[1,1,[1,139,[],[[11,[0]]]]],[1,5,[1,216,[],[[16,[4]]]]],[1,8,[1,254,[],[[15,[6]]]]],[2,0,[1,289,[12],[]]],[1,1,[1,318,[13,12],[[16,[10]]]]],[2,0,[1,364,[13,12],[]]],[1,1,[1,393,[13,12],[[16,[14]]]]],[2,0,[1,442,[12],[]]],[2,0,[1,513,[],[]]],[2,0,[1,552,[7],[]],[22,19150,[],[[3,null]]]],[2,0,[1,552,[7],[]],[22,19172,[],[]]],[2,0,[1,584,[],[]]],[1,4,[1,590,[7],[]]],[1,8,[1,619,[8,7],[]]],[2,0,[1,668,[8,7],[]],[31,19211,[],[]]],[2,0,[1,726,[8,7],[]],[34,19276,[3],[]]],[2,0,[1,726,[8,7],[]],[34,19306,[],[]]],[2,0,[1,759,[9,8,7],[]]],[2,0,[1,788,[9,8,7],[]]],[0,0,[1,797,[12,11,9,8,7],[]]],[2,0,[1,816,[12,11,9,8,7],[]]],[2,0,[1,816,[12,11,9,8,7],[]]],[2,0,[1,887,[19,15,14,12,11,9,8,7],[[20,3]]]],[2,0,[1,922,[19,15,14,12,11,9,8,7],[]]],[2,0,[1,965,[20,15,14,12,11,9,8,7],[]]],[2,0,[1,1004,[16,15,14,12,11,9,8,7],[]],[6,3303,[3,1],[]],[4,3157,[],[]]],[2,0,[1,1004,[16,15,14,12,11,9,8,7],[]],[6,3367,[],[]]],[0,0,[1,1012,[16,15,14,12,11,9,8,7],[]]],[2,0,[1,1057,[16,15,14,12,11,9,8,7],[]]],[1,9,[1,1078,[21,16,15,14,12,11,9,8,7],[[22,0]]]],[2,0,[1,1078,[15,14,12,11,9,8,7],[]]],[2,0,[1,1120,[20,15,14,12,11,9,8,7],[]]],[2,0,[1,1167,[19,15,14,12,11,9,8,7],[]]],[2,0,[1,1213,[19,15,14,12,11,9,8,7],[]]],[2,0,[1,1260,[19,15,14,12,11,9,8,7],[]]],[1,25,[1,1276,[19,15,14,12,11,9,8,7],[]]],[2,0,[1,1311,[21,19,15,14,12,11,9,8,7],[]]],[2,0,[1,1330,[22,21,19,15,14,12,11,9,8,7,5],[]]],[2,0,[1,1362,[21,19,15,14,12,11,9,8,7],[]]],[2,0,[1,1407,[21,19,17,15,14,12,11,9,8,7],[]]],[2,0,[1,1446,[22,17,15,14,12,11,9,8,7],[]]],[2,0,[1,1497,[18,17,15,14,12,11,9,8,7],[]]],[2,0,[1,1544,[19,18,17,15,14,12,11,9,8,7],[]]],[1,16,[1,1565,[21,19,18,17,15,14,12,11,9,8,7],[[22,1]]]],[2,0,[1,1565,[19,18,17,15,14,12,11,9,8,7],[]]],[2,0,[1,1658,[20,19,17,15,14,12,11,9,8,7],[]]],[2,0,[1,1693,[19,17,15,14,12,11,9,8,7],[]]],[1,12,[1,1714,[20,19,17,15,14,12,11,9,8,7],[[21,2]]]],[2,0,[1,1714,[17,15,14,12,11,9,8,7],[]]],[2,0,[1,1755,[17,14,12,11,9,8,7],[]]],[2,0,[1,1817,[17,14,12,11,9,8,7],[]]],[2,0,[1,1892,[21,19,17,14,12,11,9,8,7],[]]],[1,24,[1,1909,[23,21,19,17,14,12,11,9,8,7],[]]],[2,0,[1,1920,[21,19,14,12,11,9,8,7],[]]],[2,0,[1,1965,[22,19,14,12,11,9,8,7],[]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20542,[3],[[4,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24142,[4],[[5,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24205,[9,4],[[5,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24243,[9],[[5,null]]]],[1,18,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24276,[10,9],[[11,6],[6,[90]],[5,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24289,[9],[[5,null]]]],[1,6,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24348,[9],[[6,[94]],[5,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24359,[9],[[5,null]]]],[1,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24365,[10,9],[[5,null]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24400,[9],[]]],[1,3,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24434,[10,9],[[11,6],[6,[90]]]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20647,[],[[9,[8]]]],[85,24445,[9],[]]],[1,7,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20700,[],[]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20797,[],[]]],[1,7,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20827,[],[]]],[2,0,[1,2022,[20,19,14,12,11,9,8,7],[]],[81,20954,[],[]]],[0,0,[1,2030,[23,20,19,14,12,11,9,8,7],[]]],[2,0,[1,2066,[19,14,12,11,9,8,7],[]]],[1,8,[1,2087,[20,19,14,12,11,9,8,7],[[21,1]]]],[2,0,[1,2087,[14,12,11,9,8,7],[]]],[2,0,[1,2134,[14],[]]],[2,0,[1,2140,[14],[]]],[1,6,[1,2147,[8,7],[]]],[2,0,[1,2182,[10,8,7],[]]],[1,12,[1,2192,[12,10,8,7],[[13,0]]]],[2,0,[1,2192,[10,8],[]]],[2,0,[1,2220,[10,8],[]]],[2,0,[1,2246,[10,8],[]]],[2,0,[1,2283,[10,8],[]]],[1,5,[1,2307,[11,10,8],[[13,[110]]]]],[1,16,[1,2315,[8],[]],[112,41083,[3,1],[]],[111,48891,[],[]]],[2,0,[1,2315,[8],[]],[112,41083,[3,1],[]],[111,48994,[],[]]],[1,15,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49096,[],[]],[118,24478,[3],[]],[119,28135,[3],[]]],[2,0,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49096,[],[]],[118,24478,[3],[]],[119,28218,[3],[]]],[1,5,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49096,[],[]],[118,24519,[3],[]]],[2,0,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49096,[],[]],[118,24608,[3],[]]],[1,9,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49127,[],[]],[125,55415,[],[]],[119,28135,[3],[]]],[2,0,[1,2315,[8],[]],[112,41111,[3,1],[]],[115,49127,[],[]],[125,55415,[],[]],[119,28218,[3],[]]],[1,3,[1,2315,[8],[]],[112,41133,[],[]],[129,49140,[5,4,3],[]]],null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,[0,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49150,[11,10,9,5,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49199,[11,10,9,5,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49261,[12,11,10,9,5,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49295,[11,10,9,5,4,3],[]]],[1,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49301,[13,11,10,9,5,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49512,[10,9,4,3],[]]],null,null,null,[0,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49672,[11,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49722,[11,4,3],[]]],[0,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49559,[11,10,9,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49608,[11,10,9,4,3],[]]],[2,0,[1,2315,[8],[]],[112,41133,[],[]],[129,49634,[11,10,9,4,3],[]]],[2,0,[1,2315,[8],[]]],[2,0,[1,2347,[10,8],[]]],[2,0,[1,2383,[12,10,8],[]]],[1,9,[1,2393,[15,12,10,8],[[16,0]]]],[2,0,[1,2393,[12,8],[]],[142,41163,[1],[[3,null]]],[141,49821,[],[]]],[2,0,[1,2393,[12,8],[]],[142,41163,[1],[[3,null]]],[141,49855,[],[]]],[1,3,[1,2393,[12,8],[]],[142,41180,[7,1],[]]],[2,0,[1,2393,[12,8],[]],[142,41272,[8,7,1],[]]],[2,0,[1,2393,[12,8],[]],[142,41294,[8,7,1],[]]],[2,0,[1,2393,[12,8],[]],[142,41321,[8,7,1],[]]],[1,3,[1,2393,[12,8],[]],[142,41326,[11,8,7,1],[]]],[2,0,[1,2393,[12,8],[]],[142,41356,[8,7,1],[]]],[2,0,[1,2393,[12,8],[]],[142,41428,[],[]]],[2,0,[1,2393,[12,8],[]]],[2,0,[1,2430,[14,12,8],[]]],[1,5,[1,2440,[16,14,12,8],[[17,0]]]],[2,0,[1,2440,[14,12],[]]],[2,0,[1,2471,[15,14,12],[]]],[2,0,[1,2509,[15,13,12],[]]],[2,0,[1,2549,[13,12],[]]],[2,0,[1,2593,[],[]]],[2,0,[1,2636,[],[]]],[0,0,[1,124,[],[]]]],
}),

// "script::(module js)", from the loop at address 797
"0.1@797": () => ({
links: [["function","script","(module js)",null],["function","js","step","direct 2 1"],["fastPath","js","step","HOLE"],["body","js","step"],["char",9633],["global","js:Shape"],["function","js","mod","direct 2 1"],["body","js","mod"],["function","js","add","direct 2 1"],["body","js","add"],["function","js","instantiate","direct 1 1"],["fastPath","js","instantiate","PlainObject"],["fastPath","js","instantiate","SHAPE"],["body","js","instantiate"],["function","script","Shape",null],["function","script","Shape.fields",null],["function","js","definePrivate","direct 3 1"],["literal","\ufdd0\ufdd1#class js:Shape#sides"],["name","\ufdd0\ufdd1#class js:Shape#sides"],["body","js","definePrivate"],["function","js","setPrivate","direct 3 1"],["body","js","setPrivate"],["function","js","method","direct 2 1"],["literal","describe"],["body","js","method"],["function","js","object","direct 1 1"],["fastPath","js","object","4"],["body","js","object"],["function","js","define","direct 3 1"],["literal","text"],["body","js","define"],["literal","i"],["function","js","checkCoercible","direct 1 1"],["fastPath","js","checkCoercible","NULL"],["body","js","checkCoercible"],["text","text"],["function","js","keyValue","direct 1 undefined"],["body","js","keyValue"],["function","js","get","direct 2 1"],["body","js","get"],["function","js","copyInto","direct 3 undefined"],["body","js","copyInto"],["literal","set"],["literal","get"],["function","js","isNullish","direct 1 1"],["literal","push"],["global","library:RangeError"],["literal","replace"],["text","#"],["function","library","RangeError",null],["function","js","newTarget","direct 2 1"],["body","js","newTarget"],["global","library:RangeError.RangeError"],["function","library","makeError",null],["literal","\ufdd0\ufdd1#Error#isError"],["name","\ufdd0\ufdd1#Error#isError"],["function","js","toText","direct 1 1"],["body","js","toText"],["function","js","defineOwn","direct 5 undefined"],["text","message"],["body","js","defineOwn"],["function","js","isObject","direct 1 1"],["function","js","in","direct 2 1"],["text","cause"],["body","js","in"],["literal","cause"],["text","TypeError"],["text","Derived constructors may only return object or undefined"],["function","js","raise","direct 2 undefined"],["body","js","raise"],["text","ReferenceError"],["text","Must call super constructor in derived class before accessing 'this' or returning"],["function","js","constructed","direct 2 1"],["body","js","constructed"]],
factory(H,K,X){
"use strict";return((X,refuel,k2,callSlowly,k3,stopDirect,k1,k4,k5,remainder,k7,k6,k0,k9,k8,k11,k12,k13,k10,k18,k19,k17,k16,k15,k14,k21,k20,k24,k23,k22,k26,k27,k25,k30,k29,k28,k31,k33,k34,k32,StringObject,k35,k37,k36,ArrayInsert,k39,k38,k41,k40,k42,k43,k45,k46,k47,k48,k51,k50,k49,k52,k53,k55,k54,k57,k56,k59,k60,k58,k63,k64,k62,k65,k70,k71,k69,k68,k66,k67,k73,k72,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<50?"low":"";}},(function self(m,d,R,L=2){
var f=m.fuel,t,u,r12,r11,r9,r8,r7,z0,z1,z2,z3,z4,s,z5,r13,r5,r12_,r15,g=m.globals,r19,r14,z6,z7,z8,r21,r20,r16,a3,a1,b1,z9,z10,r4,r22,z11,r23,r17,r18,r24,a8,a11,a12,b4,b3,b9,b10,b7,b11,a10,a7,a6,a13,l=L;
E:{
r12=R[12];
r11=R[11];
r9=R[9];
r8=R[8];
r7=R[7];
if((d+=1572864)>=536870912||(d&262143)+1>=m.maxDepth||f<1050&&(F=f,M=m,t=`${P}`,f=F,t)){s=174;z0=r12;z1=r11;z2=r9;z3=r8;z4=r7;break E;}
if(typeof r12!=="number")return X(m,d,f,87,r12,r11,r9,r8,r7);
r12=+r12;
S0L0:for(;;){
if(f<1050&&((F=f,M=m,t=`${P}`,f=F,t))){s=88;z0=r12;z1=r11;z2=r9;z3=r8;z4=r7;break E;}
if(--l<0){R[12]=r12;R[11]=r11;R[9]=r9;R[8]=r8;R[7]=r7;m.fuel=f-0|0;return self(m,d,R,L*4);}
if(!(r11===null||r11.length===undefined)&&(r12|0)===r12){t=r12>=0&&r12<r11.length?(t=r11[r12])===k2?null:t:k2;}else if(!(r11===null||r11.isClosure===undefined)){u=r11;m.fuel=f-3|0;t=(u.fn.code??callSlowly)(m,d+1,u,null,0);if((f=m.fuel)<50){{s=89;z0=t;z1=r12;z2=r11;z3=r9;z4=r8;z5=r7;break E;}}f+=3;}else {m.fuel=f-3|0;t=k3(m,d+1,r11,r12);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k1,[r11,r12]);{s=90;z0=t;z1=r12;z2=r11;z3=r9;z4=r8;z5=r7;break E;}}f+=3;}
r13=t;
if(r13===k4){return X(m,d,f,91,r8,r7);
}
r12=r12+1;
r15=r13;
r19=g[k5];
r14=null;
if(!(typeof r15!=="number")&&(t=remainder(r15,(4)))-t===0){}else {m.fuel=f-15|0;t=k7(m,d+1,r15,4);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k6,[r15,4]);if(m.signal===1){t=null;r14=m.catch(k0,887);f=m.fuel;}if(f<50){s=92;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=15;}
r21=t;
if(!(r14===null)){return X(m,d,f,93,r14,r11);
}
if(!(typeof r21!=="number")&&(t=(3)+r21)-t===0){}else {m.fuel=f-20|0;t=k9(m,d+1,3,r21);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k8,[3,r21]);if(m.signal===1){t=null;r14=m.catch(k0,922);f=m.fuel;}if(f<50){s=94;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=20;}
r20=t;
if(!(r14===null)){return X(m,d,f,95,r14,r11);
}
if(!(r19===null||r19.fn===undefined)&&((u=r19.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k11(new t.heir[k12](),t,t.flags&576&&t.proto!==null?512:0,r19);}else {m.fuel=f-25|0;t=k13(m,d+1,r19);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k10,[r19]);if(m.signal===1){t=null;r14=m.catch(k0,965);f=m.fuel;}if(f<50){s=96;z0=t;z1=r20;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=25;}
r16=t;
if(!(r14===null)){return X(m,d,f,97,r14,r11);
}
P0:{H0:{a3=r20;a1=r16;I1:{
b1=a1;I2:{
if(!(b1===null||b1.props===undefined)&&(b1.flags&32)===0&&b1.props[k18]===undefined&&(b1.flags&1)===0&&(m.room-=94)>=0){b1.props[k18]=null;}else {m.fuel=f-39|0;t=k19(m,d+3,b1,k17,null);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k16,[b1,k17,null]);{if(m.signal===1){m.leave(k15,3157);m.leave(k14,3303);break H0;}{s=98;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=a3;z10=a1;break E;}}}f+=39;}
t=null;break I2;
}
if(!(a1===null||a1.props===undefined)&&(a1.flags&32)===0&&a1.props[k18]!==undefined){a1.props[k18]=a3;}else {m.fuel=f-44|0;t=k21(m,d+2,a1,k17,a3);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k20,[a1,k17,a3]);{if(m.signal===1){m.leave(k14,3367);break H0;}{s=99;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}f+=44;}
t=null;break I1;
}f=f-45|0;break P0;}t=null;r14=m.catch(k0,1004);f=m.fuel;}
if(f<50)return X(m,d,f,100,r16,r15,r14,r12,r11,r9,r8,r7);
if(!(r14===null)){return X(m,d,f,101,r14,r11);
}
if(!(r16===null||r16.props===undefined)&&r16.props.describe===undefined&&(r16.flags&1)===0&&(t=r16.proto?.heir.describe)?.isClosure){}else if(!(r16===null||r16.length===undefined)&&r16.attached===undefined&&(t=m.realm?.prototypes.Array.heir.describe)?.isClosure){}else if(!(r16===null||r16.props===undefined)&&(t=r16.props.describe)?.isClosure){}else if(!(r16===null||r16.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.describe)?.isClosure){}else {m.fuel=f-6|0;t=k24(m,d+1,r16,k23);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k22,[r16,k23]);if(m.signal===1){t=null;r14=m.catch(k0,1057);f=m.fuel;}if(f<50){s=102;z0=t;z1=r16;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=6;}
r21=t;
if(!(r14===null)){return X(m,d,f,103,r14,r11);
}
if(r21===null||r21.fn===undefined)return X(m,d,f,104,r21,r16,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-10|0;t=(r21.fn.code??callSlowly)(m,d+1,r21,r16,0);
if((f=m.fuel)<50){if(m.signal===1){t=null;r14=m.catch(k0,1078);f=m.fuel;}if(f<50){s=105;z0=t;z1=r15;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}
r20=t;
if(!(r14===null)){return X(m,d,f,106,r14,r11);
}
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k11(new k26(),t.prototypes.Object,0,null);}else {m.fuel=f-6|0;t=k27(m,d+1,2);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k25,[2]);if(m.signal===1){t=null;r14=m.catch(k0,1120);f=m.fuel;}if(f<50){s=107;z0=t;z1=r20;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=6;}
r19=t;
if(!(r14===null)){return X(m,d,f,108,r14,r11);
}
if(!(r19===null||r19.props===undefined)&&(r19.flags&-513)===0&&r19.descriptors===null&&(m.room-=48)>=0){r19.props.text=r20;}else {m.fuel=f-12|0;t=k30(m,d+1,r19,k29,r20);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k28,[r19,k29,r20]);if(m.signal===1){t=null;r14=m.catch(k0,1167);f=m.fuel;}if(f<50){s=109;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=12;}
if(!(r14===null)){return X(m,d,f,110,r14,r11);
}
if(!(r19===null||r19.props===undefined)&&(r19.flags&-513)===0&&r19.descriptors===null&&(m.room-=48)>=0){r19.props.i=r15;}else {m.fuel=f-18|0;t=k30(m,d+1,r19,k31,r15);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k28,[r19,k31,r15]);if(m.signal===1){t=null;r14=m.catch(k0,1213);f=m.fuel;}if(f<50){s=111;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=18;}
if(!(r14===null)){return X(m,d,f,112,r14,r11);
}
if(r19!==null&&r19!==k33){}else {m.fuel=f-23|0;t=k34(m,d+1,r19);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k32,[r19]);if(m.signal===1){t=null;r14=m.catch(k0,1260);f=m.fuel;}if(f<50){s=113;z0=t;z1=r19;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=23;}
if(!(r14===null)){return X(m,d,f,114,r14,r11);
}
if((m.room-=224)<0)return X(m,d,f,115,r19,r15,r14,r12,r11,r9,r8,r7);
r4=new StringObject(k35,4,false);
m.fuel=f-30|0;t=k37(m,d+1,r4);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k36,[r4]);if(m.signal===1){t=null;r14=m.catch(k0,1311);f=m.fuel;}if(f<50){s=116;z0=t;z1=[];z2=r19;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}
r22=t;
r5=r14===null;
r21=[];
if(!(r5)){return X(m,d,f,117,r14,r11);
}
r5=r21.length;
if(r5===r21.length&&r5<67108864&&(m.room-=16)>=0)r21[r5]=r22;else{m.fuel=f-4|0;t=ArrayInsert(m,r21,r5,r22);if((f=m.fuel)<50){s=118;z0=t;z1=r22;z2=r21;z3=r19;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;z11=r5;break E;}f+=4;}
if(!(r19===null||r19.props===undefined)&&(t=r19.props.text)!==undefined){}else if(!(r19===null||r19.fn===undefined)&&(t=r19.attached?.props.text)!==undefined){}else {m.fuel=f-8|0;t=k39(m,d+1,r19,k29);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k38,[r19,k29]);if(m.signal===1){t=null;r14=m.catch(k0,1362);f=m.fuel;}if(f<50){s=119;z0=t;z1=r21;z2=r19;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=8;}
r23=t;
if(!(r14===null)){return X(m,d,f,120,r14,r11);
}
r17=r23;
if((t=m.realm)!==null&&(m.room-=112)>=0){t=new k11(new k26(),t.prototypes.Object,0,null);}else {m.fuel=f-15|0;t=k27(m,d+1,0);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k25,[0]);if(m.signal===1){t=null;r14=m.catch(k0,1407);f=m.fuel;}if(f<50){s=121;z0=t;z1=r21;z2=r19;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=15;}
r22=t;
if(!(r14===null)){return X(m,d,f,122,r14,r11);
}
m.fuel=f-20|0;t=k41(m,d+1,r22,r19,r21);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k40,[r22,r19,r21]);if(m.signal===1){t=null;r14=m.catch(k0,1446);f=m.fuel;}if(f<50){s=123;z0=t;z1=r22;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}
if(!(r14===null)){return X(m,d,f,124,r14,r11);
}
r18=r22;
if(!(r7===null||r7.props===undefined)&&r7.props.set===undefined&&(r7.flags&1)===0&&(t=r7.proto?.heir.set)?.isClosure){}else if(!(r7===null||r7.length===undefined)&&r7.attached===undefined&&(t=m.realm?.prototypes.Array.heir.set)?.isClosure){}else if(!(r7===null||r7.props===undefined)&&(t=r7.props.set)?.isClosure){}else if(!(r7===null||r7.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.set)?.isClosure){}else {m.fuel=f-7|0;t=k24(m,d+1,r7,k42);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k22,[r7,k42]);if(m.signal===1){t=null;r14=m.catch(k0,1497);f=m.fuel;}if(f<50){s=125;z0=t;z1=r18;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=7;}
r19=t;
if(!(r14===null)){return X(m,d,f,126,r14,r11);
}
if(!(r7===null||r7.props===undefined)&&r7.props.get===undefined&&(r7.flags&1)===0&&(t=r7.proto?.heir.get)?.isClosure){}else if(!(r7===null||r7.length===undefined)&&r7.attached===undefined&&(t=m.realm?.prototypes.Array.heir.get)?.isClosure){}else if(!(r7===null||r7.props===undefined)&&(t=r7.props.get)?.isClosure){}else if(!(r7===null||r7.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.get)?.isClosure){}else {m.fuel=f-13|0;t=k24(m,d+1,r7,k43);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k22,[r7,k43]);if(m.signal===1){t=null;r14=m.catch(k0,1544);f=m.fuel;}if(f<50){s=127;z0=t;z1=r19;z2=r18;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=13;}
r21=t;
if(!(r14===null)){return X(m,d,f,128,r14,r11);
}
if(r21===null||r21.fn===undefined)return X(m,d,f,129,r21,r19,r18,r17,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-17|0;t=(r21.fn.code??callSlowly)(m,d+1,r21,r7,1,r17);
if((f=m.fuel)<50){if(m.signal===1){t=null;r14=m.catch(k0,1565);f=m.fuel;}if(f<50){s=130;z0=t;z1=r19;z2=r18;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}
r20=t;
if(!(r14===null)){return X(m,d,f,131,r14,r11);
}
{t=r20===null||r20===k33;}
r21=t;
if(!(r14===null)){return X(m,d,f,132,r14,r11);
}
S0B21:{
if(!(r21)){f=f-8|0;break S0B21;
}
f=f-9|0;r20=0;break S0B21;
}
if(!(r18===null||r18.props===undefined)&&(t=r18.props.i)!==undefined){}else if(!(r18===null||r18.fn===undefined)&&(t=r18.attached?.props.i)!==undefined){}else {m.fuel=f-4|0;t=k39(m,d+1,r18,k31);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k38,[r18,k31]);if(m.signal===1){t=null;r14=m.catch(k0,1658);f=m.fuel;}if(f<50){s=133;z0=t;z1=r20;z2=r19;z3=r17;z4=r15;z5=r14;z6=r12;z7=r11;z8=r9;z9=r8;z10=r7;break E;}}f+=4;}
r21=t;
if(!(r14===null)){return X(m,d,f,134,r14,r11);
}
if(!(typeof r20!=="number")&&!(typeof r21!=="number")&&(t=r20+r21)-t===0){}else if(!(r20===null||r20.scalars===undefined)&&!(r21===null||r21.scalars===undefined)&&(t=""+r20.text,u=""+r21.text,u.length<8||t.length<8)&&t.length+u.length<1048576&&(m.room-=112)>=0){t=new StringObject(t+u,r20.scalars+r21.scalars,true);}else {m.fuel=f-9|0;t=k9(m,d+1,r20,r21);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k8,[r20,r21]);if(m.signal===1){t=null;r14=m.catch(k0,1693);f=m.fuel;}if(f<50){s=135;z0=t;z1=r19;z2=r17;z3=r15;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=9;}
r20=t;
if(!(r14===null)){return X(m,d,f,136,r14,r11);
}
if(r19===null||r19.fn===undefined)return X(m,d,f,137,r20,r19,r17,r15,r14,r12,r11,r9,r8,r7);
m.fuel=f-13|0;t=(r19.fn.code??callSlowly)(m,d+1,r19,r7,2,r17,r20);
if((f=m.fuel)<50){if(m.signal===1){t=null;r14=m.catch(k0,1714);f=m.fuel;}if(f<50){s=138;z0=t;z1=r17;z2=r15;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}
if(!(r14===null)){return X(m,d,f,139,r14,r11);
}
if(!(typeof r15!=="number")&&(t=remainder(r15,(100)))-t===0){}else {m.fuel=f-6|0;t=k7(m,d+1,r15,100);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k6,[r15,100]);if(m.signal===1){t=null;r14=m.catch(k0,1755);f=m.fuel;}if(f<50){s=140;z0=t;z1=r17;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=6;}
r20=t;
if(!(r14===null)){return X(m,d,f,141,r14,r11);
}
S0B33:{
if(!(r20===0)){f=f-11|0;break S0B33;
}
if(!(r8===null||r8.props===undefined)&&r8.props.push===undefined&&(r8.flags&1)===0&&(t=r8.proto?.heir.push)?.isClosure){}else if(!(r8===null||r8.length===undefined)&&r8.attached===undefined&&(t=m.realm?.prototypes.Array.heir.push)?.isClosure){}else if(!(r8===null||r8.props===undefined)&&(t=r8.props.push)?.isClosure){}else if(!(r8===null||r8.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.push)?.isClosure){}else {m.fuel=f-15|0;t=k24(m,d+1,r8,k45);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k22,[r8,k45]);if(m.signal===1){t=null;r14=m.catch(k0,1817);f=m.fuel;}if(f<50){s=142;z0=t;z1=r17;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=15;}
r19=t;
if(!(r14===null)){return X(m,d,f,143,r14,r11);
}
r21=g[k46];
if(!(r17===null||r17.props===undefined)&&r17.props.replace===undefined&&(r17.flags&1)===0&&(t=r17.proto?.heir.replace)?.isClosure){}else if(!(r17===null||r17.length===undefined)&&r17.attached===undefined&&(t=m.realm?.prototypes.Array.heir.replace)?.isClosure){}else if(!(r17===null||r17.props===undefined)&&(t=r17.props.replace)?.isClosure){}else if(!(r17===null||r17.scalars===undefined)&&(t=m.realm?.prototypes.String.heir.replace)?.isClosure){}else {m.fuel=f-22|0;t=k24(m,d+1,r17,k47);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k22,[r17,k47]);if(m.signal===1){t=null;r14=m.catch(k0,1892);f=m.fuel;}if(f<50){s=144;z0=t;z1=r21;z2=r19;z3=r17;z4=r14;z5=r12;z6=r11;z7=r9;z8=r8;z9=r7;break E;}}f+=22;}
r23=t;
if(!(r14===null)){return X(m,d,f,145,r14,r11);
}
O:{G:{if((m.room-=96)<0)break G;
r24=new StringObject(k48,1,false);
if(r23===null||r23.fn===undefined)break G;
break O;}return X(m,d,f,146,r23,r21,r19,r17,r14,r12,r11,r9,r8,r7);}
m.fuel=f-27|0;t=(r23.fn.code??callSlowly)(m,d+1,r23,r17,2,r9,r24);
if((f=m.fuel)<50){if(m.signal===1){t=null;r14=m.catch(k0,1920);f=m.fuel;}if(f<50){s=147;z0=t;z1=r21;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}
r22=t;
if(!(r14===null)){return X(m,d,f,148,r14,r11);
}
if(!(r21===null||r21.fn===undefined)&&((u=r21.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k11(new t.heir[k12](),t,t.flags&576&&t.proto!==null?512:0,r21);}else {m.fuel=f-5|0;t=k13(m,d+1,r21);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k10,[r21]);if(m.signal===1){t=null;r14=m.catch(k0,1965);f=m.fuel;}if(f<50){s=149;z0=t;z1=r22;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}f+=5;}
r20=t;
if(!(r14===null)){return X(m,d,f,150,r14,r11);
}
P0:{H0:{a3=r22;a1=r20;I1:{
S1B2:{
if(!(a1===null||a1.props===undefined)&&((-2))<0){t=a1.data;}else if(((-2))>=0){t=null;}else {m.fuel=f-14|0;t=k51(m,d+2,a1,(-2));if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k50,[a1,(-2)]);{if(m.signal===1){m.leave(k49,20542);break H0;}{s=151;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=a3;break E;}}}f+=14;}
a8=t;
a11=a8;
{t=a11===null||a11===k33;}
if(!(t)){f=f-21|0;break S1B2;
}
a11=g[k52];
f=f-22|0;break S1B2;
}
b4=a3;b3=a11;I2:{
S2B2:{
if(!(b3===null||b3.fn===undefined)&&((u=b3.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k11(new t.heir[k12](),t,t.flags&576&&t.proto!==null?512:0,b3);}else {m.fuel=f-5|0;t=k13(m,d+3,b3);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k10,[b3]);{if(m.signal===1){m.leave(k53,24142);m.leave(k49,20647);break H0;}{s=152;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b4;break E;}}}f+=5;}
b9=t;
if(!(b9===null||b9.props===undefined)&&(b9.flags&32)===0&&b9.props[k55]===undefined&&(b9.flags&1)===0&&(m.room-=48)>=0){b9.props[k55]=true;}else {m.fuel=f-10|0;t=k19(m,d+3,b9,k54,true);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k16,[b9,k54,true]);{if(m.signal===1){m.leave(k53,24205);m.leave(k49,20647);break H0;}{s=153;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;z10=b4;break E;}}}f+=10;}
if(b4===null){f=f-12|0;break S2B2;
}
if(!(b4===null||b4.scalars===undefined)){t=b4;}else if(!(typeof b4!=="number")&&(m.room-=146)>=0){t=new StringObject(t=""+b4,t.length,false);}else {m.fuel=f-15|0;t=k57(m,d+3,b4);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k56,[b4]);{if(m.signal===1){m.leave(k53,24243);m.leave(k49,20647);break H0;}{s=154;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}f+=15;}
b10=t;
if((m.room-=96)<0)return X(m,d,f,155,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
b7=new StringObject(k59,7,false);
m.fuel=f-20|0;t=k60(m,d+3,b9,b7,b10,6,null);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k58,[b9,b7,b10,6,null]);{if(m.signal===1){m.leave(k53,24289);m.leave(k49,20647);break H0;}{s=156;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
break S2B2;
}
S2B5:{
{t=false;}
if(!(t)){f=f-4|0;break S2B5;
}
if((m.room-=96)<0)return X(m,d,f,157,r20,r19,r14,r12,r11,r9,r8,r7,b9);
b7=new StringObject(k63,5,false);
m.fuel=f-8|0;t=k64(m,d+3,null,b7);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k62,[null,b7]);{if(m.signal===1){m.leave(k53,24359);m.leave(k49,20647);break H0;}{s=158;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
b10=t;
if(typeof b10!=="boolean")return X(m,d,f,159,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
if(!(b10)){f=f-1|0;break S2B5;
}
m.fuel=f-5|0;t=k39(m,d+3,null,k65);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k38,[null,k65]);{if(m.signal===1){m.leave(k53,24400);m.leave(k49,20647);break H0;}{s=160;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
b10=t;
if((m.room-=96)<0)return X(m,d,f,161,r20,r19,r14,r12,r11,r9,r8,r7,b10,b9);
b7=new StringObject(k63,5,false);
m.fuel=f-5|0;t=k60(m,d+3,b9,b7,b10,6,null);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k58,[b9,b7,b10,6,null]);{if(m.signal===1){m.leave(k53,24445);m.leave(k49,20647);break H0;}{s=162;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;z9=b9;break E;}}}
break S2B5;
}
t=b9;break I2;
}
a10=t;
if(a10===null){if((m.room-=192)<0)return X(m,d,f,165,r20,r19,r14,r12,r11,r9,r8,r7);
a13=new StringObject(k70,14,false);
a6=new StringObject(k71,81,false);
m.fuel=f-12|0;t=k69(m,d+2,a13,a6);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k68,[a13,a6]);{if(m.signal===1){m.leave(k49,20954);break H0;}{s=166;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}
t=null;break I1;
}
{t=a10?.props!==undefined||a10?.length!==undefined||a10?.isClosure!==undefined;}
if(t){t=a10;f=f-7|0;break I1;
}
if((m.room-=192)<0)return X(m,d,f,163,r20,r19,r14,r12,r11,r9,r8,r7);
a12=new StringObject(k66,9,false);
a6=new StringObject(k67,56,false);
m.fuel=f-12|0;t=k69(m,d+2,a12,a6);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k68,[a12,a6]);{if(m.signal===1){m.leave(k49,20797);break H0;}{s=164;z0=t;z1=r20;z2=r19;z3=r14;z4=r12;z5=r11;z6=r9;z7=r8;z8=r7;break E;}}}
t=null;break I1;
}f=f-1|0;break P0;}t=null;r14=m.catch(k0,2022);f=m.fuel;}
r23=t;
if(f<50)return X(m,d,f,167,r23,r20,r19,r14,r12,r11,r9,r8,r7);
if(!(r14===null)){return X(m,d,f,168,r14,r11);
}
if(!(r23!==null)){t=r20;}else if(!(r23===null||r23.props===undefined)){t=r23;}else if(!(r23===null||r23.length===undefined)){t=r23;}else {m.fuel=f-5|0;t=k73(m,d+1,r23,r20);if((f=m.fuel)<50){if(m.signal!==0)stopDirect(m,k72,[r23,r20]);if(m.signal===1){t=null;r14=m.catch(k0,2066);f=m.fuel;}if(f<50){s=169;z0=t;z1=r19;z2=r14;z3=r12;z4=r11;z5=r9;z6=r8;z7=r7;break E;}}f+=5;}
r20=t;
if(!(r14===null)){return X(m,d,f,170,r14,r11);
}
if(r19===null||r19.fn===undefined)return X(m,d,f,171,r20,r19,r14,r12,r11,r9,r8,r7);
m.fuel=f-9|0;t=(r19.fn.code??callSlowly)(m,d+1,r19,r8,1,r20);
if((f=m.fuel)<50){if(m.signal===1){t=null;r14=m.catch(k0,2087);f=m.fuel;}if(f<50){s=172;z0=t;z1=r14;z2=r12;z3=r11;z4=r9;z5=r8;z6=r7;break E;}}
if(!(r14===null)){return X(m,d,f,173,r14,r11);
}
f=f-2|0;break S0B33;
}
f=f-2|0;continue S0L0;
}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7,z8,z9,z10,z11);
})))(X,H.refuel,K[2],H.callSlowly,K[3],H.stopDirect,K[1],K[4],K[5],H.remainder,K[7],K[6],K[0],K[9],K[8],K[11],K[12],K[13],K[10],K[18],K[19],K[17],K[16],K[15],K[14],K[21],K[20],K[24],K[23],K[22],K[26],K[27],K[25],K[30],K[29],K[28],K[31],K[33],K[34],K[32],H.StringObject,K[35],K[37],K[36],H.ArrayInsert,K[39],K[38],K[41],K[40],K[42],K[43],K[45],K[46],K[47],K[48],K[51],K[50],K[49],K[52],K[53],K[55],K[54],K[57],K[56],K[59],K[60],K[58],K[63],K[64],K[62],K[65],K[70],K[71],K[69],K[68],K[66],K[67],K[73],K[72]);
},
sites: [null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,[1,0,[0,797,[12,11,9,8,7],[]]],[0,0,[0,797,[12,11,9,8,7],[]]],[2,0,[0,816,[12,11,9,8,7],[]]],[2,0,[0,816,[12,11,9,8,7],[]]],[0,6,[0,2147,[8,7],[]]],[2,0,[0,887,[19,15,14,12,11,9,8,7],[[20,3]]]],[0,17,[0,2110,[14,11],[]]],[2,0,[0,922,[19,15,14,12,11,9,8,7],[]]],[0,22,[0,2110,[14,11],[]]],[2,0,[0,965,[20,15,14,12,11,9,8,7],[]]],[0,27,[0,2110,[14,11],[]]],[2,0,[0,1004,[16,15,14,12,11,9,8,7],[]],[14,3303,[3,1],[]],[15,3157,[],[]]],[2,0,[0,1004,[16,15,14,12,11,9,8,7],[]],[14,3367,[],[]]],[0,0,[0,1012,[16,15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1057,[16,15,14,12,11,9,8,7],[]]],[0,8,[0,2110,[14,11],[]]],[1,9,[0,1078,[21,16,15,14,12,11,9,8,7],[[22,0]]]],[2,0,[0,1078,[15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1120,[20,15,14,12,11,9,8,7],[]]],[0,8,[0,2110,[14,11],[]]],[2,0,[0,1167,[19,15,14,12,11,9,8,7],[]]],[0,14,[0,2110,[14,11],[]]],[2,0,[0,1213,[19,15,14,12,11,9,8,7],[]]],[0,20,[0,2110,[14,11],[]]],[2,0,[0,1260,[19,15,14,12,11,9,8,7],[]]],[0,25,[0,2110,[14,11],[]]],[1,25,[0,1276,[19,15,14,12,11,9,8,7],[]]],[2,0,[0,1311,[21,19,15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1330,[22,21,19,15,14,12,11,9,8,7,5],[]]],[2,0,[0,1362,[21,19,15,14,12,11,9,8,7],[]]],[0,10,[0,2110,[14,11],[]]],[2,0,[0,1407,[21,19,17,15,14,12,11,9,8,7],[]]],[0,17,[0,2110,[14,11],[]]],[2,0,[0,1446,[22,17,15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1497,[18,17,15,14,12,11,9,8,7],[]]],[0,9,[0,2110,[14,11],[]]],[2,0,[0,1544,[19,18,17,15,14,12,11,9,8,7],[]]],[0,15,[0,2110,[14,11],[]]],[1,16,[0,1565,[21,19,18,17,15,14,12,11,9,8,7],[[22,1]]]],[2,0,[0,1565,[19,18,17,15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[0,7,[0,2110,[14,11],[]]],[2,0,[0,1658,[20,19,17,15,14,12,11,9,8,7],[]]],[0,6,[0,2110,[14,11],[]]],[2,0,[0,1693,[19,17,15,14,12,11,9,8,7],[]]],[0,11,[0,2110,[14,11],[]]],[1,12,[0,1714,[20,19,17,15,14,12,11,9,8,7],[[21,2]]]],[2,0,[0,1714,[17,15,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1755,[17,14,12,11,9,8,7],[]]],[0,8,[0,2110,[14,11],[]]],[2,0,[0,1817,[17,14,12,11,9,8,7],[]]],[0,17,[0,2110,[14,11],[]]],[2,0,[0,1892,[21,19,17,14,12,11,9,8,7],[]]],[0,24,[0,2110,[14,11],[]]],[1,24,[0,1909,[23,21,19,17,14,12,11,9,8,7],[]]],[2,0,[0,1920,[21,19,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,1965,[22,19,14,12,11,9,8,7],[]]],[0,7,[0,2110,[14,11],[]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20542,[3],[[4,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24142,[4],[[5,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24205,[9,4],[[5,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24243,[9],[[5,null]]]],[1,18,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24276,[10,9],[[11,6],[6,[58]],[5,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24289,[9],[[5,null]]]],[1,6,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24348,[9],[[6,[62]],[5,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24359,[9],[[5,null]]]],[1,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24365,[10,9],[[5,null]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24400,[9],[]]],[1,3,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24434,[10,9],[[11,6],[6,[58]]]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20647,[],[[9,[4]]]],[53,24445,[9],[]]],[1,7,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20700,[],[]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20797,[],[]]],[1,7,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20827,[],[]]],[2,0,[0,2022,[20,19,14,12,11,9,8,7],[]],[49,20954,[],[]]],[0,0,[0,2030,[23,20,19,14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[2,0,[0,2066,[19,14,12,11,9,8,7],[]]],[0,7,[0,2110,[14,11],[]]],[1,8,[0,2087,[20,19,14,12,11,9,8,7],[[21,1]]]],[2,0,[0,2087,[14,12,11,9,8,7],[]]],[0,2,[0,2110,[14,11],[]]],[0,0,[0,797,[12,11,9,8,7],[]]]],
}),

// "script::counting"
"0.2": () => ({
links: [["function","js","slots","direct 1 undefined"],["body","js","slots"],["function","script","counting",null],["function","library","startGenerator",null],["global","library:Generator"],["function","js","instantiate","direct 1 1"],["fastPath","js","instantiate","PlainObject"],["fastPath","js","instantiate","SHAPE"],["body","js","instantiate"],["function","library","Generator",null],["char",9633],["global","library:Generator.%parent"],["function","js","constructed","direct 2 1"],["body","js","constructed"],["function","library","Generator.fields",null],["function","js","definePrivate","direct 3 1"],["literal","\ufdd0\ufdd1#Generator#instance methods"],["name","\ufdd0\ufdd1#Generator#instance methods"],["body","js","definePrivate"],["literal","\ufdd0\ufdd1#Generator#body"],["name","\ufdd0\ufdd1#Generator#body"],["literal","\ufdd0\ufdd1#Generator#frame"],["name","\ufdd0\ufdd1#Generator#frame"],["literal","\ufdd0\ufdd1#Generator#isRunning"],["name","\ufdd0\ufdd1#Generator#isRunning"],["literal","\ufdd0\ufdd1#Generator#inner"],["name","\ufdd0\ufdd1#Generator#inner"],["text","ReferenceError"],["text","Must call super constructor in derived class before accessing 'this' or returning"],["function","js","raise","direct 2 undefined"],["body","js","raise"],["function","js","setPrivate","direct 3 1"],["body","js","setPrivate"],["function","js","throw","direct 1 undefined"],["body","js","throw"],["function","js","inc","direct 1 1"],["body","js","inc"],["function","js","lt","direct 2 1"],["body","js","lt"]],
factory(H,K,X){
"use strict";return((X,refuel,k36,stopDirect,k35,k34,k33,k38,k37,k1,k0,k4,k6,k7,k8,k5,k11,callSlowly,k13,k12,k17,k18,k16,k15,k20,k19,k22,k21,k24,k23,k26,k25,k10,k2,k32,k31,StringObject,k27,k28,k30,k29,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<55?"low":"";}},(function self(m,d,c,x0,x1,x2,x3){
var f=m.fuel,t,u,r4,r3,r2,r1,r7,z0,z1,z2,s,r8,a4,g=m.globals,a9,a8,b4,b1,b8,b12,z3,b11,b10,b9,c1,z4,b7,b6,a10,r10,r9,r11,r7_,r13,r12;
E:{
r4=x3??null;r3=x2??null;r2=x1??null;r1=x0??null;
if((d+=1048576)>=536870912||(d&262143)+2>=m.maxDepth||f<1055&&(F=f,M=m,t=`${P}`,f=F,t)){s=34;z0=r4;z1=r3;z2=r2;z3=r1;break E;}
if(r2===true){S0B14:{
r8=r1;
r9=r3;
r10=r4;
O:{G:{if(r8===null)break G;
if((t=r8[(0)])===undefined)break G;
r2=t;
if(!((0)<r8.length))break G;
break O;}return X(m,d,f,21,r10,r9,r8);}
r8[(0)]=(-1);
if(r2===0){O:{G:{if((t=r8[(2)])===undefined)break G;
r1=t;
if((t=r8[(3)])===undefined)break G;
r3=t;
break O;}return X(m,d,f,25,r8);}
f=f-18|0;r11=0;break S0B14;
}
if(r2===1){O:{G:{if((t=r8[(2)])===undefined)break G;
r1=t;
if((t=r8[(3)])===undefined)break G;
r3=t;
if((t=r8[(4)])===undefined)break G;
r11=t;
if((t=r8[(5)])===undefined)break G;
break O;}return X(m,d,f,22,r10,r9,r8);}
if(r9===0){if(!(typeof r11!=="number")){t=r11+1;}else {m.fuel=f-31|0;t=k36(m,d+1,r11);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k35,[r11]);{s=24;z0=t;z1=r8;z2=r3;z3=r1;break E;}}f+=31;}
r11=t;
f=f-32|0;break S0B14;
}
if(r9===2){r13=r10;
m.fuel=f-32|0;return r13;
}
m.fuel=f-33|0;t=k34(m,d+1,r10);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k33,[r10]);{s=23;z0=t;break E;}}
m.fuel=f-1|0;return null;
}
m.fuel=f-18|0;return null;
}
if(!(typeof r11!=="number")&&!(typeof r3!=="number")){t=r11<r3;}else if(!(r11===null||r11.scalars===undefined)&&!(r3===null||r3.scalars===undefined)&&r11.text.length<8&&r3.text.length<8){t=r11.text<r3.text;}else {m.fuel=f-3|0;t=k38(m,d+1,r11,r3);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k37,[r11,r3]);{s=26;z0=t;z1=r11;z2=r8;z3=r3;z4=r1;break E;}}f+=3;}
r12=t;
if(typeof r12!=="boolean")return X(m,d,f,27,r12,r11,r8,r3,r1);
if(!(r12)){m.fuel=f-5|0;return null;
}
if(!((2)<r8.length))return X(m,d,f,28,r11,r8,r3,r1);
r8[(2)]=r1;
if(!((3)<r8.length))return X(m,d,f,29,r11,r8,r3);
r8[(3)]=r3;
if(!((4)<r8.length))return X(m,d,f,30,r11,r8);
r8[(4)]=r11;
if(!((5)<r8.length))return X(m,d,f,31,r11,r8);
r8[(5)]=true;
if(!((0)<r8.length))return X(m,d,f,32,r11,r8);
r8[(0)]=1;
if(!((1)<r8.length))return X(m,d,f,33,r11,r8);
r8[(1)]=0;
m.fuel=f-19|0;return r11;
}
m.fuel=f-8|0;t=k1(m,d+1,6);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k0,[6]);{s=0;z0=t;z1=r3;z2=r1;break E;}}
r8=t;
O:{G:{if(r8===null)break G;
if(!((2)<r8.length))break G;
break O;}return X(m,d,f,1,r8,r3,r1);}
r8[(2)]=r1;
if(!((3)<r8.length))return X(m,d,f,2,r8,r3);
r8[(3)]=r3;
if(!((0)<r8.length))return X(m,d,f,3,r8);
r8[(0)]=0;
if(!((1)<r8.length))return X(m,d,f,4,r8);
r8[(1)]=0;
a4=r8;I1:{
a9=g[k4];
if(!(a9===null||a9.fn===undefined)&&((u=a9.attached)?.flags&128)!==0&&(t=u.props.prototype)?.heir&&(m.room-=112)>=0){t=new k6(new t.heir[k7](),t,t.flags&576&&t.proto!==null?512:0,a9);}else {m.fuel=f-19|0;t=k8(m,d+2,a9);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k5,[a9]);{s=5;z0=t;z1=a4;break E;}}f+=19;}
a8=t;
b4=a4;b1=a8;I2:{
b8=b1;
b12=g[k11];
if(b12===null||b12.fn===undefined)return X(m,d,f,6,a8,b12,b8,b4);
m.fuel=f-31|0;t=(b12.fn.code??callSlowly)(m,d+3,b12,b8,(-1));
if((f=m.fuel)<55){{s=7;z0=t;z1=a8;z2=b8;z3=b4;break E;}}
b11=t;
if(!(b11!==null)){t=b8;}else if(!(b11===null||b11.props===undefined)){t=b11;}else if(!(b11===null||b11.length===undefined)){t=b11;}else {m.fuel=f-3|0;t=k13(m,d+3,b11,b8);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k12,[b11,b8]);{s=8;z0=t;z1=a8;z2=b4;break E;}}f+=3;}
b10=t;
b9=b10;
c1=b10;I3:{
if(!(c1===null||c1.props===undefined)&&(c1.flags&32)===0&&c1.props[k17]===undefined&&(c1.flags&1)===0&&(m.room-=106)>=0){c1.props[k17]=true;}else {m.fuel=f-15|0;t=k18(m,d+4,c1,k16,true);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k15,[c1,k16,true]);{s=9;z0=t;z1=a8;z2=b9;z3=b4;z4=c1;break E;}}f+=15;}
if(!(c1===null||c1.props===undefined)&&(c1.flags&32)===0&&c1.props[k20]===undefined&&(c1.flags&1)===0&&(m.room-=82)>=0){c1.props[k20]=null;}else {m.fuel=f-19|0;t=k18(m,d+4,c1,k19,null);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k15,[c1,k19,null]);{s=10;z0=t;z1=a8;z2=b9;z3=b4;z4=c1;break E;}}f+=19;}
if(!(c1===null||c1.props===undefined)&&(c1.flags&32)===0&&c1.props[k22]===undefined&&(c1.flags&1)===0&&(m.room-=84)>=0){c1.props[k22]=null;}else {m.fuel=f-23|0;t=k18(m,d+4,c1,k21,null);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k15,[c1,k21,null]);{s=11;z0=t;z1=a8;z2=b9;z3=b4;z4=c1;break E;}}f+=23;}
if(!(c1===null||c1.props===undefined)&&(c1.flags&32)===0&&c1.props[k24]===undefined&&(c1.flags&1)===0&&(m.room-=92)>=0){c1.props[k24]=false;}else {m.fuel=f-28|0;t=k18(m,d+4,c1,k23,false);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k15,[c1,k23,false]);{s=12;z0=t;z1=a8;z2=b9;z3=b4;z4=c1;break E;}}f+=28;}
if(!(c1===null||c1.props===undefined)&&(c1.flags&32)===0&&c1.props[k26]===undefined&&(c1.flags&1)===0&&(m.room-=84)>=0){c1.props[k26]=null;}else {m.fuel=f-32|0;t=k18(m,d+4,c1,k25,null);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k15,[c1,k25,null]);{s=13;z0=t;z1=a8;z2=b9;z3=b4;break E;}}f+=32;}
t=null;break I3;
}
b10=b9;
if(!(b10===k10)){if(!(b9===null||b9.props===undefined)&&(b9.flags&32)===0&&b9.props[k20]!==undefined){b9.props[k20]=k2;}else {m.fuel=f-41|0;t=k32(m,d+3,b9,k19,k2);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k31,[b9,k19,k2]);{s=16;z0=t;z1=a8;z2=b9;z3=b4;break E;}}f+=41;}
if(!(b9===null||b9.props===undefined)&&(b9.flags&32)===0&&b9.props[k22]!==undefined){b9.props[k22]=b4;}else {m.fuel=f-45|0;t=k32(m,d+3,b9,k21,b4);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k31,[b9,k21,b4]);{s=17;z0=t;z1=a8;z2=b9;break E;}}f+=45;}
b10=b9;
if(!(b10===k10)){t=b10;f=f-49|0;break I2;
}
if((m.room-=192)<0)return X(m,d,f,18,a8);
b11=new StringObject(k27,14,false);
b6=new StringObject(k28,81,false);
m.fuel=f-54|0;t=k30(m,d+3,b11,b6);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k29,[b11,b6]);{s=19;z0=t;z1=a8;break E;}}
t=null;break I2;
}
if((m.room-=192)<0)return X(m,d,f,14,a8);
b11=new StringObject(k27,14,false);
b6=new StringObject(k28,81,false);
m.fuel=f-42|0;t=k30(m,d+3,b11,b6);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k29,[b11,b6]);{s=15;z0=t;z1=a8;break E;}}
t=null;break I2;
}
a10=t;
if(!(a10!==null)){t=a8;}else if(!(a10===null||a10.props===undefined)){t=a10;}else if(!(a10===null||a10.length===undefined)){t=a10;}else {m.fuel=f-4|0;t=k13(m,d+2,a10,a8);if((f=m.fuel)<55){if(m.signal!==0)stopDirect(m,k12,[a10,a8]);{s=20;z0=t;break E;}}f+=4;}
a8=t;
t=a8;break I1;
}
r10=t;
m.fuel=f-6|0;return r10;
}
return X(m,d,f,s,z0,z1,z2,z3,z4);
})))(X,H.refuel,K[36],H.stopDirect,K[35],K[34],K[33],K[38],K[37],K[1],K[0],K[4],K[6],K[7],K[8],K[5],K[11],H.callSlowly,K[13],K[12],K[17],K[18],K[16],K[15],K[20],K[19],K[22],K[21],K[24],K[23],K[26],K[25],K[10],K[2],K[32],K[31],H.StringObject,K[27],K[28],K[30],K[29]);
},
sites: [[2,0,[2,3019,[3,1],[]]],[1,2,[2,2668,[8,3,1],[[7,2]]]],[1,4,[2,2676,[8,3],[[7,3]]]],[1,7,[2,2688,[8],[[9,0],[7,0]]]],[1,10,[2,2700,[8],[[9,0],[7,1]]]],[2,0,[2,2753,[],[]],[3,22023,[4],[[3,[2]]]]],[1,30,[2,2753,[],[]],[3,22055,[8],[]],[9,24855,[12,8,4],[[13,-1],[9,[10]],[3,[2]]]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,24855,[8,4],[[9,[10]],[3,[2]]]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,24887,[4],[[9,[10]],[3,[2]]]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25034,[9,4],[[3,[2]]]],[14,28301,[1],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25034,[9,4],[[3,[2]]]],[14,28363,[1],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25034,[9,4],[[3,[2]]]],[14,28426,[1],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25034,[9,4],[[3,[2]]]],[14,28497,[1],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25034,[9,4],[[3,[2]]]],[14,28560,[],[]]],[1,37,[2,2753,[],[]],[3,22055,[8],[]],[9,25060,[],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25187,[],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25247,[9,4],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25307,[9],[]]],[1,49,[2,2753,[],[]],[3,22055,[8],[]],[9,25334,[],[]]],[2,0,[2,2753,[],[]],[3,22055,[8],[]],[9,25461,[],[]]],[2,0,[2,2753,[],[]],[3,22089,[],[]]],[1,7,[2,3042,[10,9,8],[[7,0]]]],[1,17,[2,2874,[10,9,8],[[7,2]]]],[2,0,[2,2950,[],[]]],[2,0,[2,2983,[8,3,1],[]]],[1,14,[2,2767,[8],[[7,2]]]],[2,0,[2,2800,[11,8,3,1],[]]],[1,3,[2,2806,[12,11,8,3,1],[]]],[1,5,[2,2816,[11,8,3,1],[[12,true],[7,2]]]],[1,7,[2,2824,[11,8,3],[[12,true],[7,3]]]],[1,9,[2,2832,[11,8],[[12,true],[7,4]]]],[1,11,[2,2840,[11,8],[[12,true],[7,5]]]],[1,14,[2,2852,[11,8],[[9,1],[7,0]]]],[1,17,[2,2864,[11,8],[[9,0],[7,1]]]],[0,0,[2,2645,[4,3,2,1],[]]]],
}),

// "script::Shape.fields"
"0.3": () => ({
links: [["function","js","definePrivate","direct 3 1"],["literal","\ufdd0\ufdd1#class js:Shape#sides"],["name","\ufdd0\ufdd1#class js:Shape#sides"],["body","js","definePrivate"],["function","script","Shape.fields",null]],
factory(H,K,X){
"use strict";return((X,refuel,k2,k3,k1,stopDirect,k0,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<5?"low":"";}},(function self(m,d,c,x0,x1){
var f=m.fuel,t,u,r1,z0,s;
E:{
r1=x0??null;
d+=524288;
if(f<1005&&(F=f,M=m,t=`${P}`,f=F,t)){s=1;z0=r1;break E;}
if(!(r1===null||r1.props===undefined)&&(r1.flags&32)===0&&r1.props[k2]===undefined&&(r1.flags&1)===0&&(m.room-=94)>=0){r1.props[k2]=null;}else {m.fuel=f-4|0;t=k3(m,d+1,r1,k1,null);if((f=m.fuel)<5){if(m.signal!==0)stopDirect(m,k0,[r1,k1,null]);{s=0;z0=t;break E;}}f+=4;}
m.fuel=f-5|0;return null;
}
return X(m,d,f,s,z0);
})))(X,H.refuel,K[2],K[3],K[1],H.stopDirect,K[0]);
},
sites: [[2,0,[4,3157,[],[]]],[0,0,[4,3096,[1],[]]]],
}),

// "script::Shape"
"0.4": () => ({
links: [["function","script","Shape",null],["text","TypeError"],["text","Class constructor Shape cannot be invoked without 'new'"],["function","js","raise","direct 2 undefined"],["body","js","raise"],["function","script","Shape.fields",null],["function","js","definePrivate","direct 3 1"],["literal","\ufdd0\ufdd1#class js:Shape#sides"],["name","\ufdd0\ufdd1#class js:Shape#sides"],["body","js","definePrivate"],["function","js","setPrivate","direct 3 1"],["body","js","setPrivate"]],
factory(H,K,X){
"use strict";return((X,refuel,k8,k9,k7,stopDirect,k6,k11,k10,StringObject,k1,k2,k4,k3,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<15?"low":"";}},(function self(m,d,c,x0,x1,x2){
var f=m.fuel,t,u,r3,r2,r1,r6,r6_,r7,r5,z0,s,a1,z1,z2;
E:{
r3=x2??null;r2=x1??null;r1=x0??null;
if((d+=524288)>=536870912||(d&262143)+0>=m.maxDepth||f<1015&&(F=f,M=m,t=`${P}`,f=F,t)){s=5;z0=r3;z1=r2;z2=r1;break E;}
if(typeof r2!=="number")return X(m,d,f,0,r3,r2,r1);
if(r2<0){a1=r1;I1:{
if(!(a1===null||a1.props===undefined)&&(a1.flags&32)===0&&a1.props[k8]===undefined&&(a1.flags&1)===0&&(m.room-=94)>=0){a1.props[k8]=null;}else {m.fuel=f-9|0;t=k9(m,d+2,a1,k7,null);if((f=m.fuel)<15){if(m.signal!==0)stopDirect(m,k6,[a1,k7,null]);{s=3;z0=t;z1=r3;z2=r1;break E;}}f+=9;}
t=null;break I1;
}
if(!(r1===null||r1.props===undefined)&&(r1.flags&32)===0&&r1.props[k8]!==undefined){r1.props[k8]=r3;}else {m.fuel=f-14|0;t=k11(m,d+1,r1,k7,r3);if((f=m.fuel)<15){if(m.signal!==0)stopDirect(m,k10,[r1,k7,r3]);{s=4;z0=t;break E;}}f+=14;}
m.fuel=f-15|0;return null;
}
if((m.room-=192)<0)return X(m,d,f,1);
r7=new StringObject(k1,9,false);
r5=new StringObject(k2,55,false);
m.fuel=f-8|0;t=k4(m,d+1,r7,r5);if((f=m.fuel)<15){if(m.signal!==0)stopDirect(m,k3,[r7,r5]);{s=2;z0=t;break E;}}
m.fuel=f-1|0;return null;
}
return X(m,d,f,s,z0,z1,z2);
})))(X,H.refuel,K[8],K[9],K[7],H.stopDirect,K[6],K[11],K[10],H.StringObject,K[1],K[2],K[4],K[3]);
},
sites: [[1,1,[0,3170,[3,2,1],[[6,0]]]],[1,3,[0,3180,[],[]]],[2,0,[0,3276,[],[]]],[2,0,[0,3303,[3,1],[]],[5,3157,[],[]]],[2,0,[0,3367,[],[]]],[0,0,[0,3166,[3,2,1],[]]]],
}),

// "script::Shape.get sides"
"0.5": () => ({
links: [["function","js","getPrivate","direct 2 1"],["literal","\ufdd0\ufdd1#class js:Shape#sides"],["name","\ufdd0\ufdd1#class js:Shape#sides"],["body","js","getPrivate"],["function","script","Shape.get sides",null]],
factory(H,K,X){
"use strict";return((X,refuel,k2,k3,k1,stopDirect,k0,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<5?"low":"";}},(function self(m,d,c,x0,x1){
var f=m.fuel,t,u,r1,z0,s,r6;
E:{
r1=x0??null;
d+=524288;
if(f<1005&&(F=f,M=m,t=`${P}`,f=F,t)){s=1;z0=r1;break E;}
if(!(r1===null||r1.props===undefined)&&(r1.flags&32)===0&&(t=r1.props[k2])!==undefined){}else {m.fuel=f-4|0;t=k3(m,d+1,r1,k1);if((f=m.fuel)<5){if(m.signal!==0)stopDirect(m,k0,[r1,k1]);{s=0;z0=t;break E;}}f+=4;}
r6=t;
m.fuel=f-5|0;return r6;
}
return X(m,d,f,s,z0);
})))(X,H.refuel,K[2],K[3],K[1],H.stopDirect,K[0]);
},
sites: [[2,0,[4,3434,[],[]]],[0,0,[4,3376,[1],[]]]],
}),

// "script::Shape.describe"
"0.6": () => ({
links: [["function","js","get","direct 2 1"],["literal","sides"],["body","js","get"],["function","script","Shape.describe",null],["function","js","toText","direct 1 1"],["body","js","toText"],["function","js","concat","direct 2 1"],["literal"," sides"],["body","js","concat"]],
factory(H,K,X){
"use strict";return((X,refuel,k2,k1,stopDirect,k0,StringObject,k5,k4,k7,k8,k6,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<12?"low":"";}},(function self(m,d,c,x0,x1){
var f=m.fuel,t,u,r1,z0,s,r7,r6;
E:{
r1=x0??null;
d+=524288;
if(f<1012&&(F=f,M=m,t=`${P}`,f=F,t)){s=3;z0=r1;break E;}
if(!(r1===null||r1.props===undefined)&&(t=r1.props.sides)!==undefined){}else if(!(r1===null||r1.fn===undefined)&&(t=r1.attached?.props.sides)!==undefined){}else {m.fuel=f-4|0;t=k2(m,d+1,r1,k1);if((f=m.fuel)<12){if(m.signal!==0)stopDirect(m,k0,[r1,k1]);{s=0;z0=t;break E;}}f+=4;}
r7=t;
if(!(r7===null||r7.scalars===undefined)){t=r7;}else if(!(typeof r7!=="number")&&(m.room-=146)>=0){t=new StringObject(t=""+r7,t.length,false);}else {m.fuel=f-7|0;t=k5(m,d+1,r7);if((f=m.fuel)<12){if(m.signal!==0)stopDirect(m,k4,[r7]);{s=1;z0=t;break E;}}f+=7;}
r6=t;
if(!(r6===null||r6.scalars===undefined)&&(t=""+r6.text,u=""+k7.text,u.length<8||t.length<8)&&t.length+u.length<1048576&&(m.room-=112)>=0){t=new StringObject(t+u,r6.scalars+k7.scalars,true);}else {m.fuel=f-11|0;t=k8(m,d+1,r6,k7);if((f=m.fuel)<12){if(m.signal!==0)stopDirect(m,k6,[r6,k7]);{s=2;z0=t;break E;}}f+=11;}
r6=t;
m.fuel=f-12|0;return r6;
}
return X(m,d,f,s,z0);
})))(X,H.refuel,K[2],K[1],H.stopDirect,K[0],H.StringObject,K[5],K[4],K[7],K[8],K[6]);
},
sites: [[2,0,[3,3473,[],[]]],[2,0,[3,3500,[],[]]],[2,0,[3,3538,[],[]]],[0,0,[3,3444,[1],[]]]],
}),

// "script::(anonymous)"
"0.7": () => ({
links: [["function","js","sub","direct 2 1"],["body","js","sub"],["function","script","(anonymous)",null]],
factory(H,K,X){
"use strict";return((X,refuel,k1,stopDirect,k0,F,M,P)=>(P={toString(){F=refuel(M,F);M=null;return F<4?"low":"";}},(function self(m,d,c,x0,x1,x2,x3){
var f=m.fuel,t,u,r4,r3,z0,s,r8,z1;
E:{
r4=x3??null;r3=x2??null;
d+=524288;
if(f<1004&&(F=f,M=m,t=`${P}`,f=F,t)){s=1;z0=r4;z1=r3;break E;}
if(!(typeof r4!=="number")&&!(typeof r3!=="number")&&(t=r4-r3)-t===0){}else {m.fuel=f-3|0;t=k1(m,d+1,r4,r3);if((f=m.fuel)<4){if(m.signal!==0)stopDirect(m,k0,[r4,r3]);{s=0;z0=t;break E;}}f+=3;}
r8=t;
m.fuel=f-4|0;return r8;
}
return X(m,d,f,s,z0,z1);
})))(X,H.refuel,K[1],H.stopDirect,K[0]);
},
sites: [[2,0,[2,3566,[],[]]],[0,0,[2,3548,[4,3],[]]]],
}),
},
};
