// Written by wick compile. Do not edit.
export default {
format: 1,
units: {
// The top level
"-1.0": () => ({
links: [["function","main","main",null],["top"],["function","main","scale",null],["function","main","half",null],["global","last"],["text","n"]],
factory(H,K,X){
"use strict";const {MapObject,remainder,addEntry,Closure,StringOf,StringObject,StringConcat,Exit}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4],k5=K[5];
return (function self(m,d,c){
let f=m.fuel,t,u,a4,a1,z0,z1,z2,z3,s,a5,a6,a6_77,q,z4,z5,z6,a9,b2,b1,v0,b3,b1_,g=m.globals,a11,a12,z7,a8;

if(((d+=6144)+1&4195328)!==0||f<14)return X(m,d,f,14);
E:{
I1:{
if((m.room-=256)<0)return X(m,d,f,0,7,700,0);
a4=new MapObject();
f=f-7|0;a1=0;S1B4:{
S1L1:for(;;){
S1B3:{
if(f<14){s=1;z0=a4;z1=7;z2=700;z3=a1;break E;}
a5=(a1|0)===a1?(a1|0)%(7|0)|0:remainder(a1,7)|0;
O:{G:{if((m.room-=144)<0)break G;
a6_77=a5;
a6=[a6_77];
if(!(0<a6.length))break G;
break O;}return X(m,d,f,2,a5,a4,7,700,a1);}
a6[0]=a1;
if((t=a6[0])===undefined)return X(m,d,f,3,0,a6,a4,7,700,a1);
a5=t;
q=typeof a5==="object"?(t=a4.entries)[0]===a5?1:t[2]===a5?3:t[4]===a5?5:t[6]===a5?7:a4.findObject(a5):a4.findPrimitive(a5);
if(q!==0)a4.entries[q]=a6;else{m.fuel=f-7|0;t=addEntry(m,a4,a5,a6);if((f=m.fuel)<14){s=4;z0=t;z1=a6;z2=a5;z3=a4;z4=7;z5=700;z6=a1;break E;}f+=7;}
q=typeof a5==="object"?(t=a4.entries)[0]===a5?1:t[2]===a5?3:t[4]===a5?5:t[6]===a5?7:a4.findObject(a5):a4.findPrimitive(a5);
O:{G:{if(q===0)break G;
if((m.room-=112)<0)break G;
a9=new Closure(k2,7,null,null,null);
break O;}return X(m,d,f,5,a5,a4,7,700,a1);}
P1:{H1:{b2=a9.c0;b1=a5;I2:{
O:{G:{if(typeof b1!=="number")break G;
if(typeof b2!=="number")break G;
b3=v0=b1*b2;
if(v0-v0!==0)break G;
break O;}return X(m,d,f,6,a4,7,700,a1,b2,b1);}
t=b3;break I2;
}f=f-14|0;break P1;}t=null;m.catch();f=m.fuel;}
a5=t;
if(f<14)return X(m,d,f,7,a5,a4,7,700,a1);
b1=a5;I2:{
if(typeof b1!=="number")return X(m,d,f,8,a4,7,700,a1,2,b1);
b1_=b1/2;
t=b1_;break I2;
}
a5=t;
g[k4]=a5;
a5=g[k4];
m.fuel=f-8|0;t=StringOf(m,a5);if((f=m.fuel)<14){s=9;z0=t;z1=a5;z2=a4;z3=7;z4=700;z5=a1;break E;}
a11=t;
if((m.room-=96)<0)return X(m,d,f,10,a11,a5,a4,7,700,a1);
a12=new StringObject(k5,1,false);
if((t=a12.text.length)+(u=a11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(a12.text+a11.text,a12.scalars+a11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,a12,a11);if((f=m.fuel)<14){s=11;z0=t;z1=a12;z2=a11;z3=a5;z4=a4;z5=7;z6=700;z7=a1;break E;}f+=2;}
if(a5===7){f=f-4|0;break S1B3;
}
if(typeof a5!=="number")return X(m,d,f,12,a5,a4,7,700,a1);
f=f-5|0;break S1B3;
}
a1=a1+1;
if(a1<700){f=f-3|0;continue S1L1;
}
break S1B4;
}
}
t=null;break I1;
}
m.fuel=f-6|0;t=Exit(m,0);if((f=m.fuel)<14){s=13;z0=t;z1=0;break E;}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7);
});
},
sites: [[6,[1,21,[]],[0,66,[3,2,1]]],[0,[1,21,[]],[0,68,[4,3,2,1]]],[1,[1,21,[]],[0,72,[5,4,3,2,1]]],[5,[1,21,[]],[0,85,[7,6,4,3,2,1]]],[-1,[1,21,[]],[0,89,[6,5,4,3,2,1]]],[8,[1,21,[]],[0,97,[5,4,3,2,1]]],[12,[1,21,[]],[0,118,[4,3,2,1]],[2,31,[2,1]]],[0,[1,21,[]],[0,124,[5,4,3,2,1]]],[3,[1,21,[]],[0,135,[4,3,2,1]],[3,41,[2,1]]],[-1,[1,21,[]],[0,160,[5,4,3,2,1]]],[0,[1,21,[]],[0,163,[11,5,4,3,2,1]]],[-1,[1,21,[]],[0,170,[12,11,5,4,3,2,1]]],[4,[1,21,[]],[0,184,[5,4,3,2,1]]],[-1,[1,29,[2]]],[0,[1,0,[]]]],
}),

// "main::scale"
"0.0": () => ({
links: [["function","main","scale",null]],
factory(H,K,X){
"use strict";const {}=H;
const k0=K[0];
return (function self(m,d,c,x0){
let f=m.fuel,t,u,r2,r1,v0,r3;
r2=c.c0;r1=x0;
if(f<2)return X(m,d,f,1,r2,r1);
O:{G:{if(typeof r1!=="number")break G;
if(typeof r2!=="number")break G;
r3=v0=r1*r2;
if(v0-v0!==0)break G;
break O;}return X(m,d,f,0,r2,r1);}
m.fuel=f-2|0;return r3;
});
},
sites: [[0,[0,31,[2,1]]],[0,[0,31,[2,1]]]],
}),

// "main::half"
"0.1": () => ({
links: [["function","main","half",null]],
factory(H,K,X){
"use strict";const {}=H;
const k0=K[0];
return (function self(m,d,c,x0){
let f=m.fuel,t,u,r1,r1_;
r1=x0;
if(f<3)return X(m,d,f,1,r1);
if(typeof r1!=="number")return X(m,d,f,0,2,r1);
r1_=r1/2;
m.fuel=f-3|0;return r1_;
});
},
sites: [[1,[0,41,[2,1]]],[0,[0,37,[1]]]],
}),

// "main::main"
"0.2": () => ({
links: [["function","main","main",null],["function","main","scale",null],["function","main","half",null],["global","last"],["text","n"]],
factory(H,K,X){
"use strict";const {MapObject,remainder,addEntry,Closure,StringOf,StringObject,StringConcat}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4];
return (function self(m,d,c){
let f=m.fuel,t,u,r4,r1,z0,z1,z2,z3,s,r5,r6,r6_77,q,z4,z5,z6,r9,a2,a1,v0,a3,a1_,g=m.globals,r11,r12,z7,r8;

if(((d+=6144)+0&4195328)!==0||f<14)return X(m,d,f,13);
E:{
if((m.room-=256)<0)return X(m,d,f,0,7,700,0);
r4=new MapObject();
f=f-4|0;r1=0;S0B4:{
S0L1:for(;;){
S0B3:{
if(f<14){s=1;z0=r4;z1=7;z2=700;z3=r1;break E;}
r5=(r1|0)===r1?(r1|0)%(7|0)|0:remainder(r1,7)|0;
O:{G:{if((m.room-=144)<0)break G;
r6_77=r5;
r6=[r6_77];
if(!(0<r6.length))break G;
break O;}return X(m,d,f,2,r5,r4,7,700,r1);}
r6[0]=r1;
if((t=r6[0])===undefined)return X(m,d,f,3,0,r6,r4,7,700,r1);
r5=t;
q=typeof r5==="object"?(t=r4.entries)[0]===r5?1:t[2]===r5?3:t[4]===r5?5:t[6]===r5?7:r4.findObject(r5):r4.findPrimitive(r5);
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<14){s=4;z0=t;z1=r6;z2=r5;z3=r4;z4=7;z5=700;z6=r1;break E;}f+=7;}
q=typeof r5==="object"?(t=r4.entries)[0]===r5?1:t[2]===r5?3:t[4]===r5?5:t[6]===r5?7:r4.findObject(r5):r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
if((m.room-=112)<0)break G;
r9=new Closure(k1,7,null,null,null);
break O;}return X(m,d,f,5,r5,r4,7,700,r1);}
P0:{H0:{a2=r9.c0;a1=r5;I1:{
O:{G:{if(typeof a1!=="number")break G;
if(typeof a2!=="number")break G;
a3=v0=a1*a2;
if(v0-v0!==0)break G;
break O;}return X(m,d,f,6,r4,7,700,r1,a2,a1);}
t=a3;break I1;
}f=f-14|0;break P0;}t=null;m.catch();f=m.fuel;}
r5=t;
if(f<14)return X(m,d,f,7,r5,r4,7,700,r1);
a1=r5;I1:{
if(typeof a1!=="number")return X(m,d,f,8,r4,7,700,r1,2,a1);
a1_=a1/2;
t=a1_;break I1;
}
r5=t;
g[k3]=r5;
r5=g[k3];
m.fuel=f-8|0;t=StringOf(m,r5);if((f=m.fuel)<14){s=9;z0=t;z1=r5;z2=r4;z3=7;z4=700;z5=r1;break E;}
r11=t;
if((m.room-=96)<0)return X(m,d,f,10,r11,r5,r4,7,700,r1);
r12=new StringObject(k4,1,false);
if((t=r12.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(r12.text+r11.text,r12.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,r12,r11);if((f=m.fuel)<14){s=11;z0=t;z1=r12;z2=r11;z3=r5;z4=r4;z5=7;z6=700;z7=r1;break E;}f+=2;}
if(r5===7){f=f-4|0;break S0B3;
}
if(typeof r5!=="number")return X(m,d,f,12,r5,r4,7,700,r1);
f=f-5|0;break S0B3;
}
r1=r1+1;
if(r1<700){f=f-3|0;continue S0L1;
}
break S0B4;
}
}
m.fuel=f-4|0;return null;
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7);
});
},
sites: [[3,[0,66,[3,2,1]]],[0,[0,68,[4,3,2,1]]],[1,[0,72,[5,4,3,2,1]]],[5,[0,85,[7,6,4,3,2,1]]],[-1,[0,89,[6,5,4,3,2,1]]],[8,[0,97,[5,4,3,2,1]]],[12,[0,118,[4,3,2,1]],[1,31,[2,1]]],[0,[0,124,[5,4,3,2,1]]],[3,[0,135,[4,3,2,1]],[2,41,[2,1]]],[-1,[0,160,[5,4,3,2,1]]],[0,[0,163,[11,5,4,3,2,1]]],[-1,[0,170,[12,11,5,4,3,2,1]]],[4,[0,184,[5,4,3,2,1]]],[0,[0,47,[]]]],
}),

// "main::main", from the loop at address 68
"0.2@68": () => ({
links: [["function","main","main",null],["function","main","scale",null],["function","main","half",null],["global","last"],["text","n"]],
factory(H,K,X){
"use strict";const {remainder,addEntry,Closure,StringOf,StringObject,StringConcat}=H;
const k0=K[0],k1=K[1],k2=K[2],k3=K[3],k4=K[4];
return (function self(m,d,R){
let f=m.fuel,t,u,r4,r3,r2,r1,z0,z1,z2,z3,s,r5,r6,r6_77,q,z4,z5,z6,r9,a2,a1,v0,a3,a1_,g=m.globals,r11,r12,z7,r8;
r4=R[4];
r3=R[3];
r2=R[2];
r1=R[1];
O:{G:{if(r3!==7||r2!==700||!Number.isInteger(r1)||r1<0||r1>1.2676506002282294e+30)break G;
if(((d+=8192)+0&4195328)!==0||f<14)break G;
break O;}return X(m,d,f,0,r4,r3,r2,r1);}
E:{
r1=+r1;
S0L0:for(;;){
S0B2:{
if(f<14){s=1;z0=r4;z1=7;z2=700;z3=r1;break E;}
r5=(r1|0)===r1?(r1|0)%(7|0)|0:remainder(r1,7)|0;
O:{G:{if((m.room-=144)<0)break G;
r6_77=r5;
r6=[r6_77];
if(!(0<r6.length))break G;
break O;}return X(m,d,f,2,r5,r4,7,700,r1);}
r6[0]=r1;
O:{G:{if((t=r6[0])===undefined)break G;
r5=t;
if(r4===null||r4.size===undefined)break G;
q=typeof r5==="object"?(t=r4.entries)[0]===r5?1:t[2]===r5?3:t[4]===r5?5:t[6]===r5?7:r4.findObject(r5):r4.findPrimitive(r5);
break O;}return X(m,d,f,3,0,r6,r4,7,700,r1);}
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<14){s=4;z0=t;z1=r6;z2=r5;z3=r4;z4=7;z5=700;z6=r1;break E;}f+=7;}
q=typeof r5==="object"?(t=r4.entries)[0]===r5?1:t[2]===r5?3:t[4]===r5?5:t[6]===r5?7:r4.findObject(r5):r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
if((m.room-=112)<0)break G;
r9=new Closure(k1,7,null,null,null);
break O;}return X(m,d,f,5,r5,r4,7,700,r1);}
P0:{H0:{a2=r9.c0;a1=r5;I1:{
O:{G:{if(typeof a1!=="number")break G;
if(typeof a2!=="number")break G;
a3=v0=a1*a2;
if(v0-v0!==0)break G;
break O;}return X(m,d,f,6,r4,7,700,r1,a2,a1);}
t=a3;break I1;
}f=f-14|0;break P0;}t=null;m.catch();f=m.fuel;}
r5=t;
if(f<14)return X(m,d,f,7,r5,r4,7,700,r1);
a1=r5;I1:{
if(typeof a1!=="number")return X(m,d,f,8,r4,7,700,r1,2,a1);
a1_=a1/2;
t=a1_;break I1;
}
r5=t;
g[k3]=r5;
r5=g[k3];
m.fuel=f-8|0;t=StringOf(m,r5);if((f=m.fuel)<14){s=9;z0=t;z1=r5;z2=r4;z3=7;z4=700;z5=r1;break E;}
r11=t;
if((m.room-=96)<0)return X(m,d,f,10,r11,r5,r4,7,700,r1);
r12=new StringObject(k4,1,false);
if((t=r12.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(r12.text+r11.text,r12.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,r12,r11);if((f=m.fuel)<14){s=11;z0=t;z1=r12;z2=r11;z3=r5;z4=r4;z5=7;z6=700;z7=r1;break E;}f+=2;}
if(r5===7){f=f-4|0;break S0B2;
}
if(typeof r5!=="number")return X(m,d,f,12,r5,r4,7,700,r1);
f=f-5|0;break S0B2;
}
r1=r1+1;
if(r1<700){f=f-3|0;continue S0L0;
}
return X(m,d,f,13);
}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6,z7);
});
},
sites: [[0,[0,68,[4,3,2,1]]],[0,[0,68,[4,3,2,1]]],[1,[0,72,[5,4,3,2,1]]],[5,[0,85,[7,6,4,3,2,1]]],[-1,[0,89,[6,5,4,3,2,1]]],[8,[0,97,[5,4,3,2,1]]],[12,[0,118,[4,3,2,1]],[1,31,[2,1]]],[0,[0,124,[5,4,3,2,1]]],[3,[0,135,[4,3,2,1]],[2,41,[2,1]]],[-1,[0,160,[5,4,3,2,1]]],[0,[0,163,[11,5,4,3,2,1]]],[-1,[0,170,[12,11,5,4,3,2,1]]],[4,[0,184,[5,4,3,2,1]]],[3,[0,200,[]]]],
}),
},
fingerprint: "[{\"name\":\"main\",\"functions\":[{\"name\":\"scale\",\"entry\":31,\"parameters\":1,\"captures\":1},{\"name\":\"half\",\"entry\":37,\"parameters\":1,\"captures\":0},{\"name\":\"main\",\"entry\":47,\"parameters\":0,\"captures\":0}]}]11,0,4,0,0,0,109,97,105,110,12,1,0,4,0,0,0,109,97,105,110,2,255,1,0,9,2,1,0,1,2,20,3,1,2,4,3,9,2,1,2,21,1,1,2,4,1,9,1,1,0,9,2,2,0,0,0,0,0,224,133,64,9,3,1,7,44,4,22,5,1,3,37,6,38,7,6,42,6,7,5,41,6,7,1,40,5,6,7,48,4,5,6,46,8,4,5,47,6,4,5,12,9,0,5,0,0,0,115,99,97,108,101,68,9,9,1,3,3,5,10,9,1,5,12,9,0,4,0,0,0,104,97,108,102,2,5,9,1,5,14,4,0,0,0,108,97,115,116,5,13,5,4,0,0,0,108,97,115,116,57,11,5,50,12,1,0,0,0,110,52,11,12,11,25,8,5,3,7,4,0,0,0,8,19,5,5,3,23,1,29,8,1,2,7,124,255,255,255,8,4,255",
};
